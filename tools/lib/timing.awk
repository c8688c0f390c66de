# Holds the rows that a timing probe has sent against timing.txt, and prints the verdict and a note.
# Takes the variables `probe` and `model`, then timing.txt, then the rows.

function hex(text,    value, i) {
    for (i = 1; i <= length(text); i++)
        value = 16 * value + index("0123456789ABCDEF", substr(text, i, 1)) - 1
    return value
}

FNR == NR {
    for (i = 5; $1 == probe && $2 == model && i <= NF; i++) {
        row = $3 + i - 5
        ends = split($i, span, "-")
        margin = $4 ~ /%/ ? hex(span[1]) * $4 / 100 : $4
        low[row] = hex(span[1]) - margin
        high[row] = hex(span[ends]) + margin
        wanted[row] = $i
        judged++
    }
    next
}

# The ROM may have sent other lines.
{ gsub(/[^ -~]/, "") }
/^[0-9A-F]+$/ && length == 8 { sent[rows++] = $0 }

END {
    for (; row >= 0; row--) {
        if (!(row in wanted)) continue
        if (!(row in sent)) fault = "row " row " was not sent"
        else if (hex(sent[row]) < low[row] || hex(sent[row]) > high[row])
            fault = "row " row " is " substr(sent[row], 5) ", not near " wanted[row]
    }
    print fault ? "FAIL " fault : "ok all " judged " rows that have a published figure are near it"
}
