//! Builds a commit and the working tree so that nothing but their sources differs.
//!
//! Both are checked out in turn into one folder, since the path of a crate decides the order of
//! its functions, and that alone moves times by some percent.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// Starts each function on a cache line, so that a change to one does not shift the loops of all.
const ALIGN_FUNCTIONS: &str = "-Cllvm-args=-align-all-functions=6";

/// The repository that the current folder is in, and a folder for its builds.
pub struct Workshop {
    root: PathBuf,
    folder: PathBuf,
    /// Another run would check its trees out into the same folder.
    _lock: File,
}

impl Workshop {
    pub fn open() -> Result<Self> {
        let root = output(Command::new("git").args(["rev-parse", "--show-toplevel"]))?;
        let root = PathBuf::from(root);
        let target = env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), PathBuf::from);
        let folder = std::path::absolute(target.join("compare"))?;
        fs::create_dir_all(folder.join("source"))?;
        let lock = File::create(folder.join("lock"))?;
        lock.try_lock()
            .context("another comparison is being built")?;
        Ok(Self {
            root,
            folder,
            _lock: lock,
        })
    }

    /// The `bench-harness` command of a commit.
    pub fn build_commit(&self, revision: &str) -> Result<PathBuf> {
        let tree = format!("{revision}^{{tree}}");
        let verify = [
            "rev-parse",
            "--quiet",
            "--verify",
            "--end-of-options",
            &tree,
        ];
        let tree = output(self.command("git").args(verify));
        self.build(
            &tree
                .ok()
                .with_context(|| format!("no commit is named {revision}"))?,
            revision,
        )
    }

    /// That of the working tree, with every file that git does not ignore.
    pub fn build_working_tree(&self) -> Result<PathBuf> {
        let git = |arguments: &[&str]| output(self.git("snapshot.index").args(arguments));
        git(&["read-tree", "HEAD"])?;
        git(&["add", "--all"])?;
        self.build(&git(&["write-tree"])?, "the working tree")
    }

    fn build(&self, tree: &str, name: &str) -> Result<PathBuf> {
        let flags = format!(
            "{} {ALIGN_FUNCTIONS}",
            env::var("RUSTFLAGS").unwrap_or_default()
        );
        let compiler = output(self.command("rustc").arg("-vV"))?;
        let mut profile: Vec<_> = env::vars_os().collect();
        profile.retain(|(key, _)| key.as_encoded_bytes().starts_with(b"CARGO_PROFILE_RELEASE"));
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        let key = hasher.hash_one((tree, &flags, compiler, profile));
        let built = self.folder.join(format!("{key:016x}{EXE_SUFFIX}"));
        if built.exists() {
            return Ok(built);
        }
        eprintln!("building {name}");
        let source = self.folder.join("source");
        // This rewrites only the files that differ, so cargo rebuilds no more than it must.
        let mut checkout = self.git("source.index");
        checkout.env("GIT_WORK_TREE", &source);
        output(checkout.args(["read-tree", "--reset", "-u", tree]))?;
        output(
            self.command("cargo")
                .args([
                    "build",
                    "--release",
                    "--package=bench-harness",
                    "--bin=bench-harness",
                ])
                .arg("--manifest-path")
                .arg(source.join("Cargo.toml"))
                .arg("--target-dir")
                .arg(&self.folder)
                .env("RUSTFLAGS", flags),
        )
        .with_context(|| format!("cannot build {name}"))?;
        let program = format!("release/bench-harness{EXE_SUFFIX}");
        // In two steps, so that Ctrl-C leaves no half of a program.
        let partial = built.with_extension("partial");
        fs::copy(self.folder.join(program), &partial)?;
        fs::rename(partial, &built)?;
        Ok(built)
    }

    /// Git with an index of our own, which leaves the user's alone.
    fn git(&self, index: impl AsRef<Path>) -> Command {
        let mut git = self.command("git");
        git.env("GIT_INDEX_FILE", self.folder.join(index));
        git
    }

    /// A command in the working tree, whose toolchain it therefore gets.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.root);
        command
    }
}

fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot start {program}"))?;
    ensure!(
        output.status.success(),
        "{program} ended with {}",
        output.status
    );
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}
