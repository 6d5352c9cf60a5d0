//! Loads a built plugin into this process, as the editor loads a module.

#[cxx::bridge]
mod bridge {
    unsafe extern "C++" {
        include!("host.h");

        type LoadedPlugin;

        fn load_plugin(path: &str) -> Result<UniquePtr<LoadedPlugin>>;

        /// Runs an automation test with `folder` as the project's, and returns its failures.
        fn run_test(self: &LoadedPlugin, name: &str, folder: &str) -> String;
    }
}

pub use bridge::load_plugin;
