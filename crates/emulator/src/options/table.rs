//! Every option: its name, the name of its value, its field, and its text in `--help`.

use std::ffi::OsStr;

use super::model::Options;
use super::syntax::{Arity, Choice, Field};

/// An option that has a name.
pub struct OptionSpec {
    /// Without its dashes.
    pub name: &'static str,
    /// In brackets if the value can be left out.
    pub value_name: &'static str,
    pub help: &'static str,
    pub(super) field: fn(&mut Options) -> &mut dyn Field,
    /// Copies the field from the second to the first.
    pub(super) copy: fn(&mut Options, &Options),
}

impl OptionSpec {
    pub fn arity(&self) -> Arity {
        (self.field)(&mut Options::default()).arity()
    }

    /// What stands for its value if that is left out, as it may be for some.
    pub fn implied_value(&self) -> Option<&'static str> {
        self.choices().first().filter(|_| self.value_name.ends_with(']')).map(|it| it.0)
    }

    /// Whether a word after it is its value. One that can do without takes only its choices.
    pub fn takes(&self, word: &OsStr) -> bool {
        self.implied_value().is_none() || self.choices().iter().any(|choice| word == choice.0)
    }

    /// Whether its value is a path of the host.
    pub fn takes_a_path(&self) -> bool {
        let mut options = Options::default();
        let field = (self.field)(&mut options);
        field.add("path".as_ref()).is_ok() && !field.paths().is_empty()
    }

    /// All the words that it takes, unless there is no end to them.
    pub fn choices(&self) -> &'static [Choice] {
        (self.field)(&mut Options::default()).choices()
    }
}

macro_rules! options {
    ($($group:literal { $($name:literal $value:literal ($($field:tt)*) $help:literal;)* })*) => {
        /// The options under their headings.
        pub static OPTION_GROUPS: &[(&str, &[OptionSpec])] = &[$(($group, &[$(OptionSpec {
            name: $name,
            value_name: $value,
            help: $help,
            field: |options| &mut options.$($field)*,
            copy: |to, from| to.$($field)*.clone_from(&from.$($field)*),
        }),*])),*];
    };
}

options! {
"Machine" {
    "model" "MODEL" (machine.model)
        "A model with just its own memory [default: a machine that suits the file and the ROM]";
    "cpu" "CPU" (machine.processor) "The processor";
    "cpu-mhz" "MHZ" (machine.cpu_clock) "The processor's clock; the chips keep theirs";
    "fpu" "[FPU]" (machine.fpu) "A floating-point coprocessor: a 68882, unless 68881 follows";
    "chipset" "CHIPSET" (machine.chipset) "The custom chips";
    "video" "VIDEO" (machine.video)
        "The television standard [default: pal, unless the file's name says NTSC]";
    "chip" "SIZE" (machine.chip_ram) "Chip RAM: 512K, 1M or 2M";
    "slow" "SIZE" (machine.slow_ram) "Slow RAM: 0 to 1792K, in steps of 256K";
    "fast" "SIZE" (machine.fast_ram) "Fast RAM: 0, or a power of two from 512K to 256M";
    "cd32-pad" "" (machine.cd32_pad) "A CD32 pad in place of the joystick";
    "rom" "FILE" (rom)
        "A ROM image, `lorraine` for the built-in ROM, or `aros` [default: the built-in ROM; for a \
         boot disk without a script, your own Kickstart if there is one]";
    "ext-rom" "FILE" (extended_rom) "The ROM image at $E00000";
    "look" "LOOK" (look)
        "The colours and borders of the built-in ROM [default: by the program's age]";
}
"Disks" {
    "df0" "FILE" (drives[0]) "The disk in the internal drive";
    "df1" "FILE" (drives[1]) "The disk in the first external drive";
    "df2" "FILE" (drives[2]) "The disk in the second external drive";
    "df3" "FILE" (drives[3]) "The disk in the third external drive";
    "drives" "N" (drive_count) "Connect at least this many drives [default: as many as the disks need]";
    "protect" "DRIVE" (protected) "Write-protect the disk that starts in this drive";
    "save-disk" "NAME" (save_disks)
        "Add a blank, formatted disk with this name, which is kept with the saves";
    "keep-saves" "" (keep_saves)
        "Start from the earlier saves, and keep writes there [default in the window]";
    "no-saves" "" (no_saves) "Start from the originals, and keep no writes [default when headless]";
    "write-through" "" (write_through) "Write to the given images and folders themselves";
}
"Programs" {
    "program" "PATH" (program.name)
        "Which program in a drawer, an archive or a disk [default: the main one]";
    "start" "START" (program.start)
        "How the program starts [default: workbench if it has an icon and no arguments]";
    "tooltype" "K[=V]" (program.tool_types)
        "A tool type for the program's icon, in place of any of that name";
    "mount" "NAME=DIR" (mounts) "A folder, an archive or a disk's files as the volume NAME:";
    "console" "CONSOLE" (console)
        "Where a program that starts from the shell reads and writes [default: host when headless \
         or with --script, else window]";
    "workbench" "DISK|DIR" (workbench)
        "A Workbench of your own, for the libraries, fonts and commands that a program lacks";
    "extra" "NAME" (extras)
        "Use only this extra, and any others so named [default: all; in a script, none]";
    "no-boot-cache" "" (no_boot_cache)
        "Emulate the boot, and neither read nor write the cache of boots and machines";
}
"Running" {
    "headless" "" (headless)
        "No window, sound device or pacing; a fixed date; no saves are read or changed";
    "full-screen" "" (full_screen) "Fill the screen; F11 goes back to a window";
    "no-settings" "" (no_settings) "Neither read nor write the file of settings";
    "seconds" "S" (limit.seconds) "Stop after this much emulated time";
    "frames" "N" (limit.frames) "Stop after this many frames";
    "script" "FILE" (script)
        "Play a script; its `run` step gives the options that are not given here";
    "load-state" "FILE" (load_state)
        "Start from a save state, which brings its machine and its disks; --seconds and --frames \
         then count from there";
    "cable" "[HOST:]PORT" (cable)
        "A serial cable to another Lorraine that is given the same address [default host: 127.0.0.1]";
    "stepping" "STEPPING" (machine.stepping)
        "How the chips are moved through time; the results are identical [default: fast]";
}
"Output" {
    "screenshot" "FILE" (outputs.screenshot)
        "Write the last whole frame as a PNG; `-` is standard output";
    "audio" "FILE" (outputs.audio) "Write the sound as a WAV; `-` is standard output";
    "serial" "FILE" (outputs.serial)
        "Write the bytes sent to the serial port; `-` is standard output";
    "printer" "FILE" (outputs.printer)
        "Write printed text, and printed pictures beside it; `-` is standard output";
    "animation" "FILE" (outputs.animation)
        "Write the run as an animated PNG, or as a GIF if the name ends in .gif";
    "record" "FILE" (outputs.record) "Write the inputs of the run as a script that repeats it";
    "record-exactly" "" (outputs.records_exactly)
        "Record each movement of the mouse, and not only its clicks, drags and menus";
    "save-state" "FILE" (outputs.state) "Write a save state on stopping; `-` is standard output";
    "digest" "" (outputs.digest)
        "Print a hash of every frame and sample, memory and the clock to standard error";
}
"Debugging" {
    "check" "" (debug.check)
        "Report the program's misuse of memory and what it leaves behind; a finding gives status 1";
    "gdb" "PORT" (debug.gdb)
        "Stop at the program's first instruction, and wait for GDB on this port of 127.0.0.1";
    "symbols" "ELF" (debug.symbols) "The ELF file that the program was made from, for its symbols and lines";
    "trace" "KINDS" (debug.trace) "Print a line for each thing of these kinds that happens";
    "trace-file" "FILE" (debug.trace_file)
        "Where those lines go; `-` is standard output [default: standard error]";
    "profile" "FILE" (debug.profile)
        "Write the CPU's clocks by function, as folded stacks for a flame graph";
    "coverage" "FILE" (debug.coverage) "Write how often each line of source has run, for lcov";
    "dma-picture" "FILE" (debug.dma_picture)
        "Write a PNG of who used each DMA slot in the last frame";
    "debug-frames" "FIRST-LAST" (debug.frames)
        "The frames of the trace, the profile and the picture: 100-120, 100- or 100 [default: all]";
}
}
