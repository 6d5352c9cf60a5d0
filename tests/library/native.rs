//! Builds the archive as a user does, and C and C++ programs that link it.
//!
//! `LANDFORGE_BUILT` names a folder with an archive and a command to take instead. `LANDFORGE_RUNNER` is a command to
//! run each program under, such as valgrind, and `CFLAGS` and `CXXFLAGS` can add a sanitizer.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use serde_json::Value;
use tempfile::TempDir;

use crate::in_repository;

const SYSTEM_LIBRARIES: &[&str] = if cfg!(target_env = "msvc") {
    &["kernel32.lib", "ntdll.lib", "userenv.lib", "ws2_32.lib", "dbghelp.lib"]
} else if cfg!(windows) {
    &["-lntdll", "-luserenv", "-lws2_32", "-ldbghelp"]
} else {
    &["-lpthread", "-lm", "-ldl"]
};

/// Standard output of a command that must succeed.
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [printed, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let ending = &printed[printed.floor_char_boundary(printed.len().saturating_sub(300))..];
    assert!(output.status.success(), "{command:?}: {}\n{messages}\nIts output ended:\n{ending}", output.status);
    printed.replace("\r\n", "\n")
}

/// The one of these files that `cargo build` makes.
pub fn built(names: [&str; 2]) -> &'static Path {
    static FILES: OnceLock<Vec<PathBuf>> = OnceLock::new();
    let files = FILES.get_or_init(|| {
        if let Some(folder) = env::var_os("LANDFORGE_BUILT") {
            return std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
        }
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--release"]);
        let messages = output_of(cargo.arg("--message-format=json-render-diagnostics").current_dir(in_repository("")));
        let messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        messages
            .filter_map(|message| serde_json::from_value::<Vec<PathBuf>>(message["filenames"].clone()).ok())
            .flatten()
            .collect()
    });
    files.iter().find(|path| names.iter().any(|name| path.ends_with(name))).expect("cargo reports what it builds")
}

/// A program, in an empty folder of its own.
pub struct Program(TempDir);

impl Program {
    /// `generated` are files for it to include.
    pub fn build(source: &str, generated: &[(&str, &str)]) -> Program {
        Self::compile(&in_repository(source), generated)
    }

    pub fn of_text(name: &str, source: &str) -> Program {
        Self::compile(Path::new(name), &[(name, source)])
    }

    fn compile(source: &Path, generated: &[(&str, &str)]) -> Program {
        let (program, is_cpp) = (Program(tempfile::tempdir().unwrap()), source.extension() == Some("cpp".as_ref()));
        generated.iter().for_each(|(name, text)| std::fs::write(program.path(name), text).unwrap());
        let mut build = cc::Build::new();
        build.target(env!("TARGET")).host(env!("TARGET")).opt_level(0).debug(false).cargo_metadata(false);
        build
            .cpp(is_cpp)
            .std(if is_cpp { "c++17" } else { "c11" })
            .include(in_repository("include"))
            .include(program.path(""));
        let compiler = build.get_compiler();
        let mut command = compiler.to_command();
        if compiler.is_like_msvc() {
            command.args(["/EHsc", "/bigobj", "/Fe:program.exe"]);
        } else {
            command.args(["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror", "-o", "program.exe"]);
            command.args(is_cpp.then_some(["-fno-exceptions", "-fno-rtti"]).into_iter().flatten());
        }
        command.arg(source).arg(built(["liblandforge.a", "landforge.lib"])).args(SYSTEM_LIBRARIES);
        output_of(command.current_dir(program.path("")));
        program
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self) -> Command {
        let runner = env::var("LANDFORGE_RUNNER").unwrap_or_default();
        let mut words = runner.split_whitespace().map(PathBuf::from).chain([self.path("program.exe")]);
        let mut command = Command::new(words.next().expect("there is the program"));
        command.args(words).current_dir(self.path(""));
        command
    }
}
