//! Compiles the Unreal plugin against a stand-in for the engine, and runs it against the real library.

// Linked for the plugin, which calls it once loaded.
extern crate landforge;

mod compile;
mod generated;
mod host;
mod plugin;
mod tree;

use std::sync::{Arc, LazyLock};

use compile::{MINOR_VERSIONS, Target};
use libtest_mimic::{Arguments, Trial};

fn trial(name: String, check: impl FnOnce() -> anyhow::Result<()> + Send + 'static) -> Trial {
    Trial::test(name, || Ok(check()?))
}

fn compile_trials(target: Target) -> [Trial; 2] {
    let prefix = format!("compile::5.{}::{}", target.minor, target.kind());
    [
        trial(format!("{prefix}::files"), move || plugin::compile_files(target)),
        trial(format!("{prefix}::unity"), move || plugin::compile_unity(target)),
    ]
}

/// Every test runs as the newest version. The editor's, whose calls differ, also run as the oldest.
fn run_trials(minor: u32) -> Vec<Trial> {
    let target = Target { minor, editor: true };
    let newest = Some(&minor) == MINOR_VERSIONS.last();
    let library = Arc::new(LazyLock::new(move || plugin::link(target).inspect_err(|error| eprintln!("{error}")).ok()));
    let modules = plugin::modules(target).filter(|module| newest || module.editor_only);
    let prefix = if newest { "run".to_owned() } else { format!("run-5.{minor}") };
    let test = |name: String| {
        let library = library.clone();
        trial(format!("{prefix}::{name}"), move || match &**library {
            Some(path) => plugin::run_test(&path.to_string_lossy(), &name),
            None => anyhow::bail!("the plugin did not build"),
        })
    };
    modules.flat_map(plugin::test_names).map(test).collect()
}

fn main() {
    let targets = MINOR_VERSIONS.into_iter().flat_map(|minor| [true, false].map(|editor| Target { minor, editor }));
    let mut trials: Vec<_> = targets.flat_map(compile_trials).collect();
    trials.extend([8, 5].into_iter().flat_map(run_trials));
    // The stand-in has one game thread, and the compiler already runs on every core.
    libtest_mimic::run(&Arguments { test_threads: Some(1), ..Arguments::from_args() }, trials).exit();
}
