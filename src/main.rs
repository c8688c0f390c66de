//! The `lorraine` command.

fn main() -> std::process::ExitCode {
    lorraine::main()
}
