//! Someone at a terminal, with a folder and a suite of their own.

use inkade::chain::{Address, Signer, Token};
use serde_json::Value;
use std::process::{Command, Output};
use tempfile::TempDir;

pub struct User {
    pub folder: TempDir,
}

pub fn address(name: &str) -> String {
    Address(Signer::from_suri(&format!("//{name}")).unwrap().account()).to_string()
}

/// An amount from the program's JSON, in the smallest unit.
pub fn units(amount: &Value) -> u128 {
    Token::default().parse(amount.as_str().unwrap()).unwrap()
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

impl User {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    pub fn with_suite() -> Self {
        let user = Self::new();
        user.ok(&user.deployment());
        user
    }

    pub fn deployment(&self) -> String {
        format!("deploy --salt {} -s //Alice", self.folder.path().display())
    }

    /// The address of one of the suite's contracts.
    pub fn contract(&self, name: &str) -> String {
        let file = std::fs::read(self.folder.path().join("inkade.json")).unwrap();
        serde_json::from_slice::<Value>(&file).unwrap()["contracts"][name].as_str().unwrap().into()
    }

    /// The program, with arguments that are separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(inkade_e2e::program("inkade"));
        command.args(arguments.split_whitespace()).current_dir(&self.folder).env_clear();
        command.env("INKADE_URL", crate::url()).env("INKADE_HOME", self.folder.path().join("home"));
        command
    }

    fn run(&self, arguments: &str, status: i32) -> Output {
        let output = self.command(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "inkade {arguments}: {}", stderr(&output));
        output
    }

    /// Runs a command that must succeed, and gives its JSON.
    pub fn ok(&self, arguments: &str) -> Value {
        serde_json::from_slice(&self.run(&format!("{arguments} --json"), 0).stdout).unwrap()
    }

    /// Runs a command that must succeed, and gives its text.
    pub fn text(&self, arguments: &str) -> String {
        String::from_utf8(self.run(arguments, 0).stdout).unwrap()
    }

    /// Runs a command that must fail, with an error that says this.
    pub fn fails(&self, arguments: &str, cause: &str) -> Value {
        let output = self.run(&format!("{arguments} --json"), 1);
        assert!(stderr(&output).contains(cause), "inkade {arguments}: {}", stderr(&output));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    pub fn balance(&self, name: &str) -> u128 {
        units(&self.ok(&format!("account {}", address(name)))["balance"])
    }
}
