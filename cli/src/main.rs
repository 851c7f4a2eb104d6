//! The `inkade` program.

fn main() -> std::process::ExitCode {
    inkade::program::main()
}
