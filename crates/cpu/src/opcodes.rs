//! The instruction set: one list, from which come the dispatch table and the disassembler.
//!
//! The top four bits of an opcode choose a *line* of related instructions. Within it, most have a
//! register in bits 11–9 (`x`), a size in bits 7–6 (`s`) and an effective address in bits 5–0
//! (`e`), whose last three bits are a register too (`y`). A size or an addressing mode that makes
//! no sense for one instruction is often the encoding of another.

use super::Model;
use super::alu::*;
use super::bus::Bus;
use super::encoding::{Modes, Opcode, Operand, Row, Sizes, Width};
use super::fpu::instructions as fpu;
use super::fpu::moves::{restore, save};
use super::instructions::memory_management::*;
use super::instructions::{arithmetic::*, bit_fields::*, bits::*, control::*, flow::*};
use super::instructions::{movement::*, multiply::*, system::*, wide::*};
use super::operand::*;
use super::sequencer::{Outcome, Sequencer};
use super::timing::{Clocks, Timing};

type Handler<B> = fn(Sequencer<B>, Opcode) -> Outcome;

const OPCODES: usize = 1 << 16;

/// What a processor does with each of the 65,536 opcodes.
pub struct DispatchTable<B> {
    pub bodies: Box<[Handler<B>; OPCODES]>,
    /// All zero, and never looked at, before the 68020.
    pub clocks: Box<[Clocks; OPCODES]>,
}

fn filled<T: Clone>(value: T) -> Box<[T; OPCODES]> {
    vec![value; OPCODES].try_into().unwrap_or_else(|_| unreachable!("the lengths are equal"))
}

impl<B: Bus> DispatchTable<B> {
    pub fn new(model: Model) -> Self {
        let mut table =
            Self { bodies: filled(illegal as Handler<B>), clocks: filled(Clocks::default()) };
        // From last to first, so that the first row to match an opcode has it.
        for ((row, timing), specialise) in ROWS.iter().zip(TIMINGS).zip(specialisers::<B>()).rev() {
            for opcode in row.opcodes().filter(|_| row.since <= model) {
                table.bodies[usize::from(opcode.0)] = specialise(row, opcode);
                if B::WIDE {
                    table.clocks[usize::from(opcode.0)] = timing.clocks(row, opcode);
                }
            }
        }
        table
    }
}

/// The row that describes an opcode, if it is an instruction of this processor.
pub fn find(opcode: Opcode, model: Model) -> Option<&'static Row> {
    ROWS.iter().find(|row| row.since <= model && row.matches(opcode))
}

/// Whether a 68000 takes an exception in place of an opcode, in supervisor mode or not.
pub fn is_refused(opcode: Opcode, supervisor: bool) -> bool {
    let is_privileged = matches!(
        opcode.0,
        0x007C | 0x027C | 0x0A7C | 0x46C0..=0x46FF | 0x4E60..=0x4E70 | 0x4E72 | 0x4E73
    );
    is_privileged && !supervisor
        || find(opcode, Model::M68000).is_none_or(|row| row.mnemonic == "illegal")
}

/// Turns the list into `ROWS`, `TIMINGS`, and one function a row that picks its body for an opcode.
///
/// In a body, `S`, `M` and `C` stand for the opcode's size, addressing mode and condition. In a
/// mnemonic, `*` stands for the condition's name, and bit 11 of the extension word chooses between
/// the two sides of a `|`.
macro_rules! instructions {
    ($($since:ident {
        $($pattern:literal $name:literal $sizes:ident $modes:ident [$($operand:ident),*]
          $timing:ident ($($clocks:literal),*) $body:expr;)*
    })*) => {
        static ROWS: &[Row] = &[$($(
            Row::new(Model::$since, $pattern, $name, Sizes::$sizes, Modes::$modes, &[$(Operand::$operand),*]),
        )*)*];
        static TIMINGS: &[Timing] = &[$($(Timing::$timing($($clocks),*),)*)*];

        #[allow(unused_variables, dead_code, reason = "not every body needs its size and mode")]
        fn specialisers<B: Bus>() -> Vec<fn(&Row, Opcode) -> Handler<B>> {
            vec![$($(|row, opcode| {
                if const { !B::WIDE && !matches!(Model::$since, Model::M68000 | Model::M68010) } {
                    return illegal;
                }
                by_size!($sizes, row.width(opcode), by_mode!($modes, opcode, $body))
            },)*)*]
        }
    };
}

macro_rules! by_size {
    (None, $width:expr, $body:expr) => {
        $body
    };
    (Byte, $width:expr, $body:expr) => {{
        type S = Byte;
        $body
    }};
    (Word, $width:expr, $body:expr) => {{
        type S = Word;
        $body
    }};
    (Long, $width:expr, $body:expr) => {{
        type S = Long;
        $body
    }};
    ($field:ident, $width:expr, $body:expr) => {
        match $width {
            Some(Width::Byte) => by_size!(Byte, $width, $body),
            Some(Width::Word) => by_size!(Word, $width, $body),
            _ => by_size!(Long, $width, $body),
        }
    };
}

/// The constant guard keeps the bodies of modes that are not allowed from being compiled.
macro_rules! by_mode {
    (NONE, $opcode:ident, $body:expr) => { $body };
    (CONDITION, $opcode:ident, $body:expr) => {
        by_condition!($opcode, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($modes:ident, $opcode:ident, $body:expr) => {
        by_mode!($modes, $opcode, $body, DataRegister AddressRegister Indirect Postincrement
            Predecrement Displaced Indexed AbsoluteShort AbsoluteLong PcDisplaced PcIndexed Immediate)
    };
    ($modes:ident, $opcode:ident, $body:expr, $($mode:ident)*) => {
        match $opcode.mode() {
            $(Some(Mode::$mode) if const { Modes::$modes.contains(Mode::$mode) } => {
                type M = $mode;
                $body
            })*
            _ => illegal,
        }
    };
}

macro_rules! by_condition {
    ($opcode:ident, $body:expr, $($number:literal)*) => {
        match $opcode.condition() {
            $($number => { const C: u16 = $number; $body })*
            _ => illegal,
        }
    };
}

instructions! {
//  Opcode                Mnemonic  Size Modes           Operands            68020 clocks     Body
M68040 {
    "1111 0100 nn0n nyyy" "cinv"    None NONE            [Caches]            Plain(24)        clear_caches;
    "1111 0100 nn1n nyyy" "cpush"   None NONE            [Caches]            Plain(24)        clear_caches;
    "1111 0101 000n nyyy" "pflush"  None NONE            [AtY]               Plain(24)        flush_pages;
    "1111 0101 01n0 1yyy" "ptest"   None NONE            [AtY]               Plain(24)        test_page;
    "1111 0110 000n nyyy" "move16"  None NONE            [Lines]             Plain(6)         move_line;
    "1111 0110 0010 0yyy" "move16"  None NONE            [Lines]             Plain(6)         move_line;
}

M68030 {
    "1111 0000 00ee eeee" "pmmu"    None NONE            [StatusWord, Ea]    Plain(12)        paged_memory;
}

M68020 {
    "0000 0000 11ee eeee" "cmp2|chk2" Byte CONTROL       [Ea, Rn]            Fetch(14, 14)    compare_with_bounds::<S, M>;
    "0000 0010 11ee eeee" "cmp2|chk2" Word CONTROL       [Ea, Rn]            Fetch(14, 14)    compare_with_bounds::<S, M>;
    "0000 0100 11ee eeee" "cmp2|chk2" Long CONTROL       [Ea, Rn]            Fetch(14, 14)    compare_with_bounds::<S, M>;
    "0000 0110 1100 yyyy" "rtm"     None NONE            [Ry]                Plain(12)        return_from_module;
    "0000 0110 11ee eeee" "callm"   None CONTROL         [Data, Ea]          Fetch(12, 12)    call_module::<M>;
    "0000 1010 11ee eeee" "cas"     Byte MEMORY          [Swap, Ea]          Fetch(10, 10)    compare_and_swap::<S, M>;
    "0000 1100 11ee eeee" "cas"     Word MEMORY          [Swap, Ea]          Fetch(10, 10)    compare_and_swap::<S, M>;
    "0000 1110 11ee eeee" "cas"     Long MEMORY          [Swap, Ea]          Fetch(10, 10)    compare_and_swap::<S, M>;
    "0000 1100 1111 1100" "cas2"    Word NONE            [SwapTwo]           Plain(12)        compare_and_swap_two::<S>;
    "0000 1110 1111 1100" "cas2"    Long NONE            [SwapTwo]           Plain(12)        compare_and_swap_two::<S>;
    "0000 1100 ssee eeee" "cmpi"    Any  CONSTANT        [Data, Ea]          Fetch(2, 2)      compare_immediate::<S, M>;

    "0100 1010 ssee eeee" "tst"     Any  UNALTERABLE     [Ea]                Fetch(2, 2)      test::<S, M>;
    "0100 1000 0000 1yyy" "link"    Long NONE            [Ay, Data]          Plain(2)         link::<S>;
    "0100 1001 1100 0yyy" "extb"    Long NONE            [Dy]                Plain(4)         sign_extend::<Byte, S>;
    "0100 1100 00ee eeee" "mulu|muls" Long DATA          [Ea, Pair]          Fetch(45, 45)    multiply_long::<M>;
    "0100 1100 01ee eeee" "divu|divs" Long DATA          [Ea, Pair]          Fetch(80, 80)    divide_long::<M>;
    "0100 xxx1 00ee eeee" "chk"     Long DATA            [Ea, Dx]            Fetch(8, 8)      check_bounds::<S, M>;

    "0101 cccc 1111 1010" "trap*"   Word NONE            [Data]              Plain(4)         trap_on_condition::<1>;
    "0101 cccc 1111 1011" "trap*"   Long NONE            [Data]              Plain(4)         trap_on_condition::<2>;
    "0101 cccc 1111 1100" "trap*"   None NONE            []                  Plain(4)         trap_on_condition::<0>;
    "0110 0001 1111 1111" "bsr.l"   None NONE            [LongTarget]        Plain(4)         branch_to_subroutine::<Long>;
    "0110 0000 1111 1111" "bra.l"   None NONE            [LongTarget]        Plain(6)         branch::<0, Long>;
    "0110 cccc 1111 1111" "b*.l"    None CONDITION       [LongTarget]        Plain(6)         branch::<C, Long>;

    "1000 xxx1 0100 0yyy" "pack"    None NONE            [Dy, Dx, StatusWord] Plain(6)        pack::<DataRegister>;
    "1000 xxx1 0100 1yyy" "pack"    None NONE            [DownY, DownX, StatusWord] Plain(6)  pack::<Predecrement>;
    "1000 xxx1 1000 0yyy" "unpk"    None NONE            [Dy, Dx, StatusWord] Plain(8)        unpack::<DataRegister>;
    "1000 xxx1 1000 1yyy" "unpk"    None NONE            [DownY, DownX, StatusWord] Plain(8)  unpack::<Predecrement>;

    "1110 1000 11ee eeee" "bftst"   None FIELD           [Ea, Field]         BitField(8, 11)  bit_field::<M>;
    "1110 1001 11ee eeee" "bfextu"  None FIELD           [Ea, Field, Rn]     BitField(10, 13) bit_field::<M>;
    "1110 1010 11ee eeee" "bfchg"   None FIELD_ALTERABLE [Ea, Field]         BitField(14, 13) bit_field::<M>;
    "1110 1011 11ee eeee" "bfexts"  None FIELD           [Ea, Field, Rn]     BitField(10, 13) bit_field::<M>;
    "1110 1100 11ee eeee" "bfclr"   None FIELD_ALTERABLE [Ea, Field]         BitField(14, 13) bit_field::<M>;
    "1110 1101 11ee eeee" "bfffo"   None FIELD           [Ea, Field, Rn]     BitField(20, 24) bit_field::<M>;
    "1110 1110 11ee eeee" "bfset"   None FIELD_ALTERABLE [Ea, Field]         BitField(14, 13) bit_field::<M>;
    "1110 1111 11ee eeee" "bfins"   None FIELD_ALTERABLE [Rn, Ea, Field]     BitField(12, 11) bit_field::<M>;

    "1111 0010 00ee eeee" "f"       None NONE            [Command]           Plain(0)         fpu::general;
    "1111 0010 0100 1yyy" "fdb?"    None NONE            [Predicate, Dy, Target] Plain(0)     fpu::decrement_and_branch;
    "1111 0010 0111 1010" "ftrap?"  Word NONE            [Predicate, Data]   Plain(0)         fpu::trap_on_condition::<1>;
    "1111 0010 0111 1011" "ftrap?"  Long NONE            [Predicate, Data]   Plain(0)         fpu::trap_on_condition::<2>;
    "1111 0010 0111 1100" "ftrap?"  None NONE            [Predicate]         Plain(0)         fpu::trap_on_condition::<0>;
    "1111 0010 01ee eeee" "fs?"     None DATA_ALTERABLE  [Predicate, Ea]     Plain(0)         fpu::set_on_condition;
    "1111 0010 10cc cccc" "fb?"     Word NONE            [Target]            Plain(0)         fpu::branch::<S>;
    "1111 0010 11cc cccc" "fb?"     Long NONE            [LongTarget]        Plain(0)         fpu::branch::<S>;
    "1111 0011 00ee eeee" "fsave"   None STORE_MULTIPLE  [Ea]                Plain(0)         save;
    "1111 0011 01ee eeee" "frestore" None LOAD_MULTIPLE  [Ea]                Plain(0)         restore;
    "1111 xxx1 00ee eeee" "cpsave"  None STORE_MULTIPLE  [Ea]                Fetch(2, 1)      coprocessor_state;
    "1111 xxx1 01ee eeee" "cprestore" None LOAD_MULTIPLE [Ea]                Fetch(2, 1)      coprocessor_state;
}

M68010 {
    "0000 1110 ssee eeee" "moves"   Any  MEMORY          [Ea, Rn]            Fetch(4, 4)      move_space::<S, M>;
    "0100 0010 11ee eeee" "move"    Word DATA_ALTERABLE  [Ccr, Ea]           Fetch(4, 2)      move_from_flags::<M>;
    "0100 1000 0100 1nnn" "bkpt"    None NONE            [Breakpoint]        Plain(2)         illegal;
    "0100 1110 0111 0100" "rtd"     None NONE            [SignedWord]        Plain(8)         return_and_drop;
    "0100 1110 0111 1010" "movec"   None NONE            [Control, Rn]       Plain(6)         move_control;
    "0100 1110 0111 1011" "movec"   None NONE            [Rn, Control]       Plain(12)        move_control;
}

M68000 {
    "0000 0000 0011 1100" "ori"     Byte NONE            [Data, Ccr]         Plain(12)        change_status::<Or, S>;
    "0000 0000 0111 1100" "ori"     Word NONE            [Data, Sr]          Plain(12)        change_status::<Or, S>;
    "0000 0010 0011 1100" "andi"    Byte NONE            [Data, Ccr]         Plain(12)        change_status::<And, S>;
    "0000 0010 0111 1100" "andi"    Word NONE            [Data, Sr]          Plain(12)        change_status::<And, S>;
    "0000 1010 0011 1100" "eori"    Byte NONE            [Data, Ccr]         Plain(12)        change_status::<Eor, S>;
    "0000 1010 0111 1100" "eori"    Word NONE            [Data, Sr]          Plain(12)        change_status::<Eor, S>;
    "0000 0000 ssee eeee" "ori"     Any  DATA_ALTERABLE  [Data, Ea]          Fetch(2, 1)      immediate::<Or, S, M>;
    "0000 0010 ssee eeee" "andi"    Any  DATA_ALTERABLE  [Data, Ea]          Fetch(2, 1)      immediate::<And, S, M>;
    "0000 0100 ssee eeee" "subi"    Any  DATA_ALTERABLE  [Data, Ea]          Fetch(2, 1)      immediate::<Sub, S, M>;
    "0000 0110 ssee eeee" "addi"    Any  DATA_ALTERABLE  [Data, Ea]          Fetch(2, 1)      immediate::<Add, S, M>;
    "0000 1010 ssee eeee" "eori"    Any  DATA_ALTERABLE  [Data, Ea]          Fetch(2, 1)      immediate::<Eor, S, M>;
    "0000 1100 ssee eeee" "cmpi"    Any  DATA_ALTERABLE  [Data, Ea]          Fetch(2, 2)      compare_immediate::<S, M>;
    "0000 1000 00ee eeee" "btst"    None DATA_ADDRESSED  [Data, Ea]          Fetch(4, 4)      test_bit::<Immediate, M>;
    "0000 1000 01ee eeee" "bchg"    None DATA_ALTERABLE  [Data, Ea]          Fetch(4, 1)      change_bit::<Flip, Immediate, M>;
    "0000 1000 10ee eeee" "bclr"    None DATA_ALTERABLE  [Data, Ea]          Fetch(4, 1)      change_bit::<Clear, Immediate, M>;
    "0000 1000 11ee eeee" "bset"    None DATA_ALTERABLE  [Data, Ea]          Fetch(4, 1)      change_bit::<Set, Immediate, M>;
    "0000 xxx1 00ee eeee" "btst"    None DATA            [Dx, Ea]            Fetch(4, 4)      test_bit::<DataRegister, M>;
    "0000 xxx1 01ee eeee" "bchg"    None DATA_ALTERABLE  [Dx, Ea]            Fetch(4, 1)      change_bit::<Flip, DataRegister, M>;
    "0000 xxx1 10ee eeee" "bclr"    None DATA_ALTERABLE  [Dx, Ea]            Fetch(4, 1)      change_bit::<Clear, DataRegister, M>;
    "0000 xxx1 11ee eeee" "bset"    None DATA_ALTERABLE  [Dx, Ea]            Fetch(4, 1)      change_bit::<Set, DataRegister, M>;
    "0000 xxx1 0000 1yyy" "movep"   Word NONE            [DisplacedY, Dx]    Plain(8)         load_peripheral::<S>;
    "0000 xxx1 0100 1yyy" "movep"   Long NONE            [DisplacedY, Dx]    Plain(8)         load_peripheral::<S>;
    "0000 xxx1 1000 1yyy" "movep"   Word NONE            [Dx, DisplacedY]    Plain(8)         store_peripheral::<S>;
    "0000 xxx1 1100 1yyy" "movep"   Long NONE            [Dx, DisplacedY]    Plain(8)         store_peripheral::<S>;

    "0011 xxx0 01ee eeee" "movea"   Word ALL             [Ea, Ax]            Fetch(2, 2)      move_address::<S, M>;
    "0010 xxx0 01ee eeee" "movea"   Long ALL             [Ea, Ax]            Fetch(2, 2)      move_address::<S, M>;
    "00ss xxx0 00ee eeee" "move"    Move ALL             [Ea, Destination]   Move()           move_to::<DataRegister, S, M>;
    "00ss xxx0 10ee eeee" "move"    Move ALL             [Ea, Destination]   Move()           move_to::<Indirect, S, M>;
    "00ss xxx0 11ee eeee" "move"    Move ALL             [Ea, Destination]   Move()           move_to::<Postincrement, S, M>;
    "00ss xxx1 00ee eeee" "move"    Move ALL             [Ea, Destination]   Move()           move_to::<Predecrement, S, M>;
    "00ss xxx1 01ee eeee" "move"    Move ALL             [Ea, Destination]   Move()           move_to::<Displaced, S, M>;
    "00ss xxx1 10ee eeee" "move"    Move ALL             [Ea, Destination]   Move()           move_to::<Indexed, S, M>;
    "00ss 0001 11ee eeee" "move"    Move ALL             [Ea, Destination]   Move()           move_to::<AbsoluteShort, S, M>;
    "00ss 0011 11ee eeee" "move"    Move ALL             [Ea, Destination]   Move()           move_to::<AbsoluteLong, S, M>;

    "0100 0000 ssee eeee" "negx"    Any  DATA_ALTERABLE  [Ea]                Fetch(2, 1)      negate::<SubExtended, S, M>;
    "0100 0010 ssee eeee" "clr"     Any  DATA_ALTERABLE  [Ea]                Address(2, 1)    clear::<S, M>;
    "0100 0100 ssee eeee" "neg"     Any  DATA_ALTERABLE  [Ea]                Fetch(2, 1)      negate::<Sub, S, M>;
    "0100 0110 ssee eeee" "not"     Any  DATA_ALTERABLE  [Ea]                Fetch(2, 1)      not::<S, M>;
    "0100 1010 ssee eeee" "tst"     Any  DATA_ALTERABLE  [Ea]                Fetch(2, 2)      test::<S, M>;
    "0100 0000 11ee eeee" "move"    Word DATA_ALTERABLE  [Sr, Ea]            Fetch(4, 2)      move_from_status::<M>;
    "0100 0100 11ee eeee" "move"    Word DATA            [Ea, Ccr]           Fetch(4, 4)      move_to_status::<Byte, M>;
    "0100 0110 11ee eeee" "move"    Word DATA            [Ea, Sr]            Fetch(8, 8)      move_to_status::<Word, M>;
    "0100 1000 00ee eeee" "nbcd"    None DATA_ALTERABLE  [Ea]                Fetch(6, 6)      negate::<SubDecimal, Byte, M>;
    "0100 1000 0100 0yyy" "swap"    None NONE            [Dy]                Plain(4)         swap;
    "0100 1000 01ee eeee" "pea"     None CONTROL         [Ea]                Address(2, 2)    push_address::<M>;
    "0100 1000 1000 0yyy" "ext"     Word NONE            [Dy]                Plain(4)         sign_extend::<Byte, S>;
    "0100 1000 1100 0yyy" "ext"     Long NONE            [Dy]                Plain(4)         sign_extend::<Word, S>;
    "0100 1000 10ee eeee" "movem"   Word STORE_MULTIPLE  [List, Ea]          Address(6, 6)    store_multiple::<S, M>;
    "0100 1000 11ee eeee" "movem"   Long STORE_MULTIPLE  [List, Ea]          Address(6, 6)    store_multiple::<S, M>;
    "0100 1100 10ee eeee" "movem"   Word LOAD_MULTIPLE   [Ea, List]          Address(10, 10)  load_multiple::<S, M>;
    "0100 1100 11ee eeee" "movem"   Long LOAD_MULTIPLE   [Ea, List]          Address(10, 10)  load_multiple::<S, M>;
    "0100 1010 11ee eeee" "tas"     None DATA_ALTERABLE  [Ea]                Fetch(4, 7)      test_and_set::<M>;
    "0100 1010 1111 1100" "illegal" None NONE            []                  Plain(2)         illegal;
    "0100 1110 0100 nnnn" "trap"    None NONE            [TrapNumber]        Plain(2)         trap;
    "0100 1110 0101 0yyy" "link"    Word NONE            [Ay, SignedWord]    Plain(2)         link::<S>;
    "0100 1110 0101 1yyy" "unlk"    None NONE            [Ay]                Plain(4)         unlink;
    "0100 1110 0110 0yyy" "move"    Long NONE            [Ay, Usp]           Plain(2)         move_to_user_stack;
    "0100 1110 0110 1yyy" "move"    Long NONE            [Usp, Ay]           Plain(2)         move_from_user_stack;
    "0100 1110 0111 0000" "reset"   None NONE            []                  Plain(2)         reset;
    "0100 1110 0111 0001" "nop"     None NONE            []                  Plain(2)         no_operation;
    "0100 1110 0111 0010" "stop"    None NONE            [StatusWord]        Plain(8)         stop;
    "0100 1110 0111 0011" "rte"     None NONE            []                  Plain(12)        return_from_exception;
    "0100 1110 0111 0101" "rts"     None NONE            []                  Plain(8)         return_from_subroutine;
    "0100 1110 0111 0110" "trapv"   None NONE            []                  Plain(4)         trap_on_overflow;
    "0100 1110 0111 0111" "rtr"     None NONE            []                  Plain(10)        return_and_restore;
    "0100 1110 10ee eeee" "jsr"     None CONTROL         [Ea]                Jump(2, 2)       jump_to_subroutine::<M>;
    "0100 1110 11ee eeee" "jmp"     None CONTROL         [Ea]                Jump(4, 4)       jump::<M>;
    "0100 xxx1 10ee eeee" "chk"     Word DATA            [Ea, Dx]            Fetch(8, 8)      check_bounds::<S, M>;
    "0100 xxx1 11ee eeee" "lea"     None CONTROL         [Ea, Ax]            Address(2, 2)    load_address::<M>;

    "0101 nnn0 ssee eeee" "addq"    Any  ALTERABLE       [Quick, Ea]         Fetch(2, 1)      quick::<Add, S, M>;
    "0101 nnn1 ssee eeee" "subq"    Any  ALTERABLE       [Quick, Ea]         Fetch(2, 1)      quick::<Sub, S, M>;
    "0101 cccc 11ee eeee" "s*"      None DATA_ALTERABLE  [Ea]                Address(4, 3)    set_on_condition::<M>;
    "0101 cccc 1100 1yyy" "db*"     None CONDITION       [Dy, Target]        Plain(6)         decrement_and_branch::<C>;

    "0110 0001 0000 0000" "bsr.w"   None NONE            [Target]            Plain(4)         branch_to_subroutine::<Word>;
    "0110 0001 nnnn nnnn" "bsr.s"   None NONE            [ShortTarget]       Plain(4)         branch_to_subroutine::<Byte>;
    "0110 0000 0000 0000" "bra.w"   None NONE            [Target]            Plain(6)         branch::<0, Word>;
    "0110 0000 nnnn nnnn" "bra.s"   None NONE            [ShortTarget]       Plain(4)         branch::<0, Byte>;
    "0110 cccc 0000 0000" "b*.w"    None CONDITION       [Target]            Plain(6)         branch::<C, Word>;
    "0110 cccc nnnn nnnn" "b*.s"    None CONDITION       [ShortTarget]       Plain(4)         branch::<C, Byte>;

    "0111 xxx0 nnnn nnnn" "moveq"   None NONE            [SignedByte, Dx]    Plain(2)         move_quick;

    "1000 xxx0 ssee eeee" "or"      Any  DATA            [Ea, Dx]            Fetch(2, 2)      into_register::<Or, S, M>;
    "1000 xxx1 ssee eeee" "or"      Any  MEMORY          [Dx, Ea]            Fetch(2, 1)      from_register::<Or, S, M>;
    "1000 xxx0 11ee eeee" "divu"    Word DATA            [Ea, Dx]            Fetch(44, 44)    divide_unsigned::<M>;
    "1000 xxx1 11ee eeee" "divs"    Word DATA            [Ea, Dx]            Fetch(56, 56)    divide_signed::<M>;
    "1000 xxx1 0000 0yyy" "sbcd"    None NONE            [Dy, Dx]            Plain(4)         extended::<SubDecimal, Byte>;
    "1000 xxx1 0000 1yyy" "sbcd"    None NONE            [DownY, DownX]      Plain(9)         extended_memory::<SubDecimal, Byte>;

    "1001 xxx0 ssee eeee" "sub"     Any  ALL             [Ea, Dx]            Fetch(2, 2)      into_register::<Sub, S, M>;
    "1001 xxx1 ssee eeee" "sub"     Any  MEMORY          [Dx, Ea]            Fetch(2, 1)      from_register::<Sub, S, M>;
    "1001 xxx0 11ee eeee" "suba"    Word ALL             [Ea, Ax]            Fetch(2, 2)      into_address::<Sub, S, M>;
    "1001 xxx1 11ee eeee" "suba"    Long ALL             [Ea, Ax]            Fetch(2, 2)      into_address::<Sub, S, M>;
    "1001 xxx1 ss00 0yyy" "subx"    Any  NONE            [Dy, Dx]            Plain(2)         extended::<SubExtended, S>;
    "1001 xxx1 ss00 1yyy" "subx"    Any  NONE            [DownY, DownX]      Plain(5)         extended_memory::<SubExtended, S>;

    "1011 xxx0 ssee eeee" "cmp"     Any  ALL             [Ea, Dx]            Fetch(2, 2)      compare::<S, M>;
    "1011 xxx0 11ee eeee" "cmpa"    Word ALL             [Ea, Ax]            Fetch(4, 4)      compare_address::<S, M>;
    "1011 xxx1 11ee eeee" "cmpa"    Long ALL             [Ea, Ax]            Fetch(4, 4)      compare_address::<S, M>;
    "1011 xxx1 ss00 1yyy" "cmpm"    Any  NONE            [UpY, UpX]          Plain(5)         compare_memory::<S>;
    "1011 xxx1 ssee eeee" "eor"     Any  DATA_ALTERABLE  [Dx, Ea]            Fetch(2, 1)      from_register::<Eor, S, M>;

    "1100 xxx0 ssee eeee" "and"     Any  DATA            [Ea, Dx]            Fetch(2, 2)      into_register::<And, S, M>;
    "1100 xxx1 ssee eeee" "and"     Any  MEMORY          [Dx, Ea]            Fetch(2, 1)      from_register::<And, S, M>;
    "1100 xxx0 11ee eeee" "mulu"    Word DATA            [Ea, Dx]            Fetch(27, 27)    multiply_unsigned::<M>;
    "1100 xxx1 11ee eeee" "muls"    Word DATA            [Ea, Dx]            Fetch(27, 27)    multiply_signed::<M>;
    "1100 xxx1 0000 0yyy" "abcd"    None NONE            [Dy, Dx]            Plain(4)         extended::<AddDecimal, Byte>;
    "1100 xxx1 0000 1yyy" "abcd"    None NONE            [DownY, DownX]      Plain(9)         extended_memory::<AddDecimal, Byte>;
    "1100 xxx1 0100 0yyy" "exg"     None NONE            [Dx, Dy]            Plain(2)         exchange::<DataRegister, DataRegister>;
    "1100 xxx1 0100 1yyy" "exg"     None NONE            [Ax, Ay]            Plain(2)         exchange::<AddressRegister, AddressRegister>;
    "1100 xxx1 1000 1yyy" "exg"     None NONE            [Dx, Ay]            Plain(2)         exchange::<DataRegister, AddressRegister>;

    "1101 xxx0 ssee eeee" "add"     Any  ALL             [Ea, Dx]            Fetch(2, 2)      into_register::<Add, S, M>;
    "1101 xxx1 ssee eeee" "add"     Any  MEMORY          [Dx, Ea]            Fetch(2, 1)      from_register::<Add, S, M>;
    "1101 xxx0 11ee eeee" "adda"    Word ALL             [Ea, Ax]            Fetch(2, 2)      into_address::<Add, S, M>;
    "1101 xxx1 11ee eeee" "adda"    Long ALL             [Ea, Ax]            Fetch(2, 2)      into_address::<Add, S, M>;
    "1101 xxx1 ss00 0yyy" "addx"    Any  NONE            [Dy, Dx]            Plain(2)         extended::<AddExtended, S>;
    "1101 xxx1 ss00 1yyy" "addx"    Any  NONE            [DownY, DownX]      Plain(5)         extended_memory::<AddExtended, S>;

    "1110 nnn0 ss00 0yyy" "asr"     Any  NONE            [Quick, Dy]         Plain(6)         shift_quick::<Asr, S>;
    "1110 nnn1 ss00 0yyy" "asl"     Any  NONE            [Quick, Dy]         Plain(8)         shift_quick::<Asl, S>;
    "1110 nnn0 ss00 1yyy" "lsr"     Any  NONE            [Quick, Dy]         Plain(4)         shift_quick::<Lsr, S>;
    "1110 nnn1 ss00 1yyy" "lsl"     Any  NONE            [Quick, Dy]         Plain(4)         shift_quick::<Lsl, S>;
    "1110 nnn0 ss01 0yyy" "roxr"    Any  NONE            [Quick, Dy]         Plain(12)        shift_quick::<Roxr, S>;
    "1110 nnn1 ss01 0yyy" "roxl"    Any  NONE            [Quick, Dy]         Plain(12)        shift_quick::<Roxl, S>;
    "1110 nnn0 ss01 1yyy" "ror"     Any  NONE            [Quick, Dy]         Plain(8)         shift_quick::<Ror, S>;
    "1110 nnn1 ss01 1yyy" "rol"     Any  NONE            [Quick, Dy]         Plain(8)         shift_quick::<Rol, S>;
    "1110 xxx0 ss10 0yyy" "asr"     Any  NONE            [Dx, Dy]            Plain(6)         shift::<Asr, S>;
    "1110 xxx1 ss10 0yyy" "asl"     Any  NONE            [Dx, Dy]            Plain(8)         shift::<Asl, S>;
    "1110 xxx0 ss10 1yyy" "lsr"     Any  NONE            [Dx, Dy]            Plain(6)         shift::<Lsr, S>;
    "1110 xxx1 ss10 1yyy" "lsl"     Any  NONE            [Dx, Dy]            Plain(6)         shift::<Lsl, S>;
    "1110 xxx0 ss11 0yyy" "roxr"    Any  NONE            [Dx, Dy]            Plain(12)        shift::<Roxr, S>;
    "1110 xxx1 ss11 0yyy" "roxl"    Any  NONE            [Dx, Dy]            Plain(12)        shift::<Roxl, S>;
    "1110 xxx0 ss11 1yyy" "ror"     Any  NONE            [Dx, Dy]            Plain(8)         shift::<Ror, S>;
    "1110 xxx1 ss11 1yyy" "rol"     Any  NONE            [Dx, Dy]            Plain(8)         shift::<Rol, S>;
    "1110 0000 11ee eeee" "asr"     Word MEMORY          [Ea]                Fetch(6, 2)      shift_memory::<Asr, M>;
    "1110 0001 11ee eeee" "asl"     Word MEMORY          [Ea]                Fetch(8, 3)      shift_memory::<Asl, M>;
    "1110 0010 11ee eeee" "lsr"     Word MEMORY          [Ea]                Fetch(4, 2)      shift_memory::<Lsr, M>;
    "1110 0011 11ee eeee" "lsl"     Word MEMORY          [Ea]                Fetch(4, 2)      shift_memory::<Lsl, M>;
    "1110 0100 11ee eeee" "roxr"    Word MEMORY          [Ea]                Fetch(12, 2)     shift_memory::<Roxr, M>;
    "1110 0101 11ee eeee" "roxl"    Word MEMORY          [Ea]                Fetch(12, 2)     shift_memory::<Roxl, M>;
    "1110 0110 11ee eeee" "ror"     Word MEMORY          [Ea]                Fetch(8, 4)      shift_memory::<Ror, M>;
    "1110 0111 11ee eeee" "rol"     Word MEMORY          [Ea]                Fetch(8, 4)      shift_memory::<Rol, M>;
}
}
