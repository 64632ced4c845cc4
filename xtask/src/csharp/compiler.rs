//! One run of the C# compiler, with Unity's language version and class library.

use crate::{shell, tools};
use anyhow::{Context, Result};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The `dotnet` command.
pub fn dotnet() -> Result<Command> {
    let root = dotnet_root()?;
    let mut command = Command::new(root.join("dotnet"));
    command.env("DOTNET_ROOT", root).env("DOTNET_CLI_TELEMETRY_OPTOUT", "1").env("DOTNET_NOLOGO", "1");
    Ok(command)
}

fn dotnet_root() -> Result<PathBuf> {
    Ok(tools::csharp()?.join("lib/dotnet"))
}

/// An assembly to compile.
pub struct Compilation {
    /// The output's path without its extension.
    pub stem: PathBuf,
    pub sources: Vec<PathBuf>,
    pub references: Vec<PathBuf>,
    pub defines: Vec<String>,
    pub is_program: bool,
    pub allow_unsafe: bool,
    pub optimize: bool,
    pub analyse: bool,
}

impl Compilation {
    /// Compiles unless the output is up to date, and returns its path.
    pub fn run(&self) -> Result<PathBuf> {
        let with_extension = |extension| PathBuf::from(format!("{}.{extension}", self.stem.display()));
        let output = with_extension(if self.is_program { "exe" } else { "dll" });
        let (response, stamp) = (with_extension("rsp"), with_extension("stamp"));
        let sdk = dotnet_root()?.join("sdk").join(tools::DOTNET_SDK);
        let arguments = self.arguments(&output, &sdk)?.join("\n");
        let fingerprint = self.fingerprint(&arguments)?;
        if output.exists() && fs::read_to_string(&stamp).is_ok_and(|old| old == fingerprint) {
            return Ok(output);
        }
        shell::write(&stamp, "")?;
        shell::write(&response, arguments)?;
        // The compiler server answers in a fraction of the time that a fresh compiler takes to start.
        let mut compiler = dotnet()?;
        compiler.arg(sdk.join("Roslyn/bincore/csc.dll")).args(["-noconfig", "-shared", "-keepalive:600"]);
        shell::run(compiler.arg(format!("@{}", response.display())).current_dir(shell::root()))
            .with_context(|| format!("cannot compile {}", output.display()))?;
        shell::write(&stamp, fingerprint)?;
        Ok(output)
    }

    fn arguments(&self, output: &Path, sdk: &Path) -> Result<Vec<String>> {
        let path = |option: &str, path: &Path| format!("{option}\"{}\"", path.display());
        let sign = |is_on| if is_on { '+' } else { '-' };
        let mut arguments = vec![
            // Unity silences 0169 and 0649 too, because the serializer assigns fields.
            "-nologo -nostdlib -langversion:9.0 -warnaserror -nowarn:0169,0649,1701,1702 -deterministic -debug:portable".into(),
            format!("-unsafe{} -optimize{}", sign(self.allow_unsafe), sign(self.optimize)),
            format!("-target:{}", if self.is_program { "exe" } else { "library" }),
            format!("-define:{}", self.defines.join(";")),
            path("-out:", output),
        ];
        let standard = dotnet_root()?.join("packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1");
        let libraries = ["netstandard.dll", "mscorlib.dll", "System.dll"].map(|name| standard.join(name));
        arguments.extend(libraries.iter().chain(&self.references).map(|library| path("-reference:", library)));
        if self.analyse {
            let sdk = sdk.join("Sdks/Microsoft.NET.Sdk");
            let analysers = [
                "analyzers/Microsoft.CodeAnalysis.NetAnalyzers.dll",
                "analyzers/Microsoft.CodeAnalysis.CSharp.NetAnalyzers.dll",
                "codestyle/cs/Microsoft.CodeAnalysis.CodeStyle.dll",
                "codestyle/cs/Microsoft.CodeAnalysis.CSharp.CodeStyle.dll",
            ];
            arguments.extend(analysers.map(|analyser| path("-analyzer:", &sdk.join(analyser))));
            let recommended = sdk.join("analyzers/build/config/analysislevel_8_recommended.globalconfig");
            arguments.extend([recommended, editor_config()].map(|config| path("-analyzerconfig:", &config)));
            // Writing the documentation checks its references, and lets the analysers find unused usings.
            // Unity gives assemblies no version, which CA1016 asks for.
            arguments.extend([path("-doc:", &output.with_extension("xml")), "-nowarn:1573,1591,CA1016".into()]);
        }
        arguments.extend(self.sources.iter().map(|source| path("", source)));
        Ok(arguments)
    }

    fn fingerprint(&self, arguments: &str) -> Result<String> {
        let mut hasher = DefaultHasher::new();
        arguments.hash(&mut hasher);
        for input in self.sources.iter().chain(&self.references).chain(&self.analyse.then(editor_config)) {
            fs::read(input).with_context(|| format!("cannot read {}", input.display()))?.hash(&mut hasher);
        }
        Ok(hasher.finish().to_string())
    }
}

fn editor_config() -> PathBuf {
    shell::root().join(".editorconfig")
}
