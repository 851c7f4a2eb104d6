//! The `inkade` program.

fn main() -> std::process::ExitCode {
    inkade::commands::main()
}
