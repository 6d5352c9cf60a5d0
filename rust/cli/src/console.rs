//! Output that survives a closed pipe, the progress bar, and Ctrl-C.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::Once;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use landforge_bake::context::{Progress, Task};
use landforge_store::{Error, Result};

const REDRAW: Duration = Duration::from_millis(30);
const BAR_STEPS: f32 = 1000.0;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A result, to standard output.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    match io::stdout().write_all(text.as_ref()).and_then(|()| io::stdout().flush()) {
        Err(source) if source.kind() != ErrorKind::BrokenPipe => {
            Err(Error::Write { path: "standard output".into(), source })
        }
        _ => Ok(()),
    }
}

/// A message, to standard error.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A progress bar on a terminal, and a line for each step in a log.
pub struct Bar {
    bar: ProgressBar,
    logs: bool,
}

impl Bar {
    pub fn new(quiet: bool) -> Bar {
        let style = ProgressStyle::with_template("{msg:<12} [{bar:40}] {percent:>3}%  {elapsed}");
        let bar = if quiet { ProgressBar::hidden() } else { ProgressBar::new(BAR_STEPS as u64) };
        let bar = bar.with_style(style.expect("the template is valid").progress_chars("=> "));
        Bar { logs: !quiet && bar.is_hidden(), bar: bar.with_finish(ProgressFinish::AndClear) }
    }

    /// Shows a task until it ends or Ctrl-C cancels it. `show` gives the step's name and the bar's fraction.
    pub fn follow<T, S: Display>(&self, task: &Task<T, Error>, show: impl Fn(Progress) -> Option<(S, f32)>) {
        static HANDLER: Once = Once::new();
        // Without a handler Ctrl-C just kills us, which a bake's folder survives too.
        HANDLER.call_once(|| _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed)));
        loop {
            if INTERRUPTED.load(Relaxed) {
                task.cancel();
            }
            if let Some((step, fraction)) = show(task.progress()) {
                let step = step.to_string();
                if self.logs && step != self.bar.message() {
                    say(format_args!("{:>3.0}% {step}", 100.0 * fraction));
                }
                self.bar.set_message(step);
                self.bar.set_position((fraction * BAR_STEPS) as u64);
            }
            if task.wait_for(REDRAW) {
                return;
            }
        }
    }
}
