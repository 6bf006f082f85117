//! Starts the gold linker ourselves. Starting it through the compiler takes half as long again.

use std::collections::BTreeSet;

use super::build_dir::BuildDir;
use super::toolchain_key;
use crate::run::toolchain::Tool;
use crate::system::cache;
use crate::system::process::Protection;

/// What `compiler` would tell gold, if told `words`. It is asked in a folder with no student's files.
pub fn arguments(
    protection: &Protection,
    compiler: &Tool,
    words: &[String],
) -> Option<Vec<String>> {
    let key = toolchain_key("link", compiler, words).with(protection.name()).hex();
    cache::get(&key).or_else(|| {
        let objects = words.iter().filter(|it| it.starts_with("difftester-") && it.ends_with(".o"));
        let given = objects.map(|it| (it.clone(), Vec::new())).collect();
        let folder = BuildDir::new(protection, compiler, 0, &given, Vec::new()).ok()?;
        let question = [words, &["-fuse-ld=gold".into(), "-###".into()]].concat();
        let arguments = in_answer(&folder.run(&question).ok()?.ok()?)?;
        cache::put(&key, &arguments);
        Some(arguments)
    })
}

/// Under `-###`, GCC and clang print each command after a space, and quote as a shell would.
fn in_answer(answer: &str) -> Option<Vec<String>> {
    let commands = Vec::from_iter(answer.lines().filter(|it| it.starts_with(' ')));
    let [command] = commands[..] else { return None };
    let (mut words, mut kept) = (shlex::split(command)?.into_iter().skip(1), Vec::new());
    let mut folders = BTreeSet::new();
    while let Some(word) = words.next() {
        // Gold lists a folder once for each way in which its name is spelt.
        let folder = word.strip_prefix("-L").filter(|it| it.starts_with('/'));
        let is_repeated =
            folder.is_some_and(|it| dunce::canonicalize(it).is_ok_and(|it| !folders.insert(it)));
        // Code that needs the plugin does not link without it, and so goes to the usual linker.
        if word == "-plugin" {
            words.next();
        } else if !is_repeated && !word.starts_with("-plugin-opt") && !word.starts_with("-fuse-ld=")
        {
            kept.push(word);
        }
    }
    Some(kept)
}

#[cfg(all(test, unix))]
mod tests {
    use super::in_answer;

    #[test]
    fn the_one_command_is_read_without_its_plugin_or_a_folder_named_twice() {
        let answer = "Target: x\n /lib/collect2 -plugin /lib/lto.so \"-plugin-opt=-a\" \"-fuse-ld=gold\" \
            -L/usr -L/usr/../usr -L. \"-rpath=/my \\\"libs\\\"\" a.o -lc\nOPTIONS='-o'\n";
        let wanted = ["-L/usr", "-L.", "-rpath=/my \"libs\"", "a.o", "-lc"];
        assert_eq!(in_answer(answer).unwrap(), wanted);
        assert_eq!(in_answer(" cc1 a.c\n ld a.o\n"), None);
    }
}
