//! Builds C and C++ programs that link the archive.
//!
//! They take the archive and the command that `cargo test` has built, or those in the folder `LANDFORGE_BUILT`.
//! `LANDFORGE_RUNNER` is a command to run each program under, such as valgrind, and `CFLAGS` and `CXXFLAGS` can add a
//! sanitizer.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, OnceLock};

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

static HOST: LazyLock<String> = LazyLock::new(|| output_of(Command::new("rustc").args(["--print", "host-tuple"])));

/// Where rustc keeps LLD, if it links with that. The system's linker takes seconds over the unoptimised archive; the
/// checks of the platforms and of the SDK use it on the released one.
static LLD_FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let libraries = output_of(Command::new("rustc").args(["--print", "target-libdir"]));
    let folder = Path::new(libraries.trim()).with_file_name("bin").join("gcc-ld");
    (cfg!(all(target_os = "linux", target_arch = "x86_64")) && folder.exists()).then_some(folder)
});

/// Standard output of a command that must succeed.
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [printed, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let ending = &printed[printed.floor_char_boundary(printed.len().saturating_sub(300))..];
    assert!(output.status.success(), "{command:?}: {}\n{messages}\nIts output ended:\n{ending}", output.status);
    printed.replace("\r\n", "\n")
}

pub fn built_command() -> &'static Path {
    let name = format!("landforge{}", env::consts::EXE_SUFFIX);
    built().iter().find(|path| path.ends_with(&name)).expect("the command was built")
}

/// In a test build its name ends in a hash.
fn built_archive() -> &'static Path {
    let is_archive = |path: &&PathBuf| {
        let name = path.file_name().unwrap().to_string_lossy();
        let stem = name.split(['-', '.']).next();
        (stem == Some("liblandforge") && name.ends_with(".a")) || (stem == Some("landforge") && name.ends_with(".lib"))
    };
    built().iter().find(is_archive).expect("the archive was built")
}

fn built() -> &'static [PathBuf] {
    static FILES: OnceLock<Vec<PathBuf>> = OnceLock::new();
    FILES.get_or_init(|| {
        if let Some(folder) = env::var_os("LANDFORGE_BUILT") {
            return std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
        }
        let mut cargo = Command::new(env!("CARGO"));
        // Cargo has built all this for the running test already, and now only says where it lies.
        cargo.args(["test", "--no-run", "--test=library", "--test=command"]);
        cargo.args((!cfg!(debug_assertions)).then_some("--release"));
        let messages = output_of(cargo.arg("--message-format=json-render-diagnostics").current_dir(in_repository("")));
        let messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        messages
            .filter_map(|message| serde_json::from_value::<Vec<PathBuf>>(message["filenames"].clone()).ok())
            .flatten()
            .collect()
    })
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
        let program = Program(tempfile::tempdir().unwrap());
        let is_cpp = source.extension() == Some("cpp".as_ref());
        generated.iter().for_each(|(name, text)| std::fs::write(program.path(name), text).unwrap());
        let mut build = cc::Build::new();
        build.target(HOST.trim()).host(HOST.trim()).opt_level(0).debug(false).cargo_metadata(false);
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
        if let Some(folder) = &*LLD_FOLDER {
            command.args(["-fuse-ld=lld", "-B"]).arg(folder);
        }
        command.arg(source).arg(built_archive()).args(SYSTEM_LIBRARIES);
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
