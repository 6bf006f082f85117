//! A second build of a C or C++ program, which stops at its first misuse of memory and says where.

use super::{Builder, Built, Purpose};
use crate::common::files::MIB;
use crate::model::language::Kind;
use crate::model::observation::Limits;
use crate::model::source::{Source, Submission, outline};
use crate::run::Program;
use crate::system::process::IS_IN_A_PAGE;

const FLAGS: [&str; 7] = [
    "-g",
    "-O0",
    "-w",
    "-fno-omit-frame-pointer",
    "-fsanitize=address,bounds,integer-divide-by-zero",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];
/// What `inside/leaks.c` stands in for.
const WRAPPED: &str = "malloc calloc realloc reallocarray aligned_alloc memalign valloc posix_memalign \
    strdup strndup wcsdup realpath getcwd getline getdelim asprintf vasprintf exit \
    __isoc99_scanf __isoc99_fscanf __isoc99_sscanf __isoc23_scanf __isoc23_fscanf __isoc23_sscanf \
    _Znwm _Znam _ZnwmRKSt9nothrow_t _ZnamRKSt9nothrow_t _ZnwmSt11align_val_t _ZnamSt11align_val_t \
    _ZnwmSt11align_val_tRKSt9nothrow_t _ZnamSt11align_val_tRKSt9nothrow_t";
/// LeakSanitizer would need `/proc` and `ptrace`, which the sandbox does not give.
const OPTIONS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:detect_stack_use_after_return=1:\
    allocator_may_return_null=1:quarantine_size_mb=64:print_legend=0:color=never:\
    verify_asan_link_order=0:abort_on_error=0";
const SETTINGS: [(&str, &str); 3] = [
    ("DIFFTESTER_CHECKED", "1"),
    ("ASAN_OPTIONS", OPTIONS),
    ("UBSAN_OPTIONS", "color=never:abort_on_error=0"),
];

pub struct Checked(pub Program);

impl Builder {
    /// The error says why this program's memory cannot be checked here.
    pub fn build_checked(&self, source: &Source, purpose: &Purpose) -> Result<Checked, String> {
        if !source.language.is_c_family() {
            return Err("memory is checked only in C and C++".into());
        }
        if IS_IN_A_PAGE {
            return Err("a web page cannot check memory, and `difftester check` can".into());
        }
        // A program may have a `getline` of its own, with other parameters.
        let own = outline::defined_in_c(&source.all_text());
        let wrapped = WRAPPED.split_whitespace().filter(|name| !own.contains(*name));
        let wrapping: String = wrapped.map(|name| format!(",--wrap={name}")).collect();
        let mut source = source.clone();
        let config = &mut source.language.config;
        (config.build, config.run) = Default::default();
        config.flags.extend(FLAGS.map(String::from));
        if cfg!(all(target_os = "linux", target_pointer_width = "64")) {
            // Older sanitizers fail at random where a newer kernel spreads programs more widely.
            config.flags.extend(["-no-pie".into(), format!("-Wl{wrapping}")]);
            let extension = if source.language.kind == Kind::C { "c" } else { "cpp" };
            // On Linux the sanitizer reads its variables from /proc too.
            let mut text = format!("#define OPTIONS \"{OPTIONS}\"\n");
            if source.language.kind == Kind::Cpp && source.all_text().contains("locale") {
                text += "#define USES_LOCALES\n";
            }
            text += include_str!("inside/leaks.c");
            source.files.insert(format!("difftester-leaks.{extension}"), text.into());
        }
        match self.build(&Submission::Source(source), purpose) {
            Ok(Built::Program(mut program)) => {
                program.set_for_all(&SETTINGS);
                Ok(Checked(*program))
            }
            Ok(Built::Failed(_)) | Err(_) => {
                Err("the compiler here cannot build it with its sanitizers".into())
            }
        }
    }
}

impl Checked {
    /// The checks take time and memory of their own.
    pub fn limits(usual: Limits) -> Limits {
        Limits {
            cpu: usual.cpu * 5,
            wall: usual.wall * 5,
            memory: usual.memory * 3 + 256 * MIB,
            ..usual
        }
    }
}
