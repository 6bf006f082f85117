//! Does what its arguments say, in order, so that the runner can be tested without a compiler.
//! Everything here ends by itself, should the runner fail to end it.

use std::io::{self, Read, Write};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, hint, thread};

const LONGEST_LIFE: Duration = Duration::from_secs(40);

fn main() -> io::Result<()> {
    let started = Instant::now();
    for argument in env::args().skip(1) {
        let (action, value) = argument.split_once('=').unwrap_or((&argument, ""));
        match action {
            "say" => println!("{value}"),
            "warn" => {
                (0..value.parse().unwrap()).for_each(|_| eprintln!("{}", "warning ".repeat(125)))
            }
            "bytes" => io::stdout().write_all(&(0..=255).collect::<Vec<u8>>())?,
            "show" => print!("{}", fs::read_to_string(value)?),
            "cat" => drop(io::copy(&mut io::stdin(), &mut io::stdout())?),
            "double" => println!("{}", 2 * input()?.trim().parse::<i64>().unwrap()),
            "spin-unless" if input()?.trim() == value => {}
            "spin" | "spin-unless" => while started.elapsed() < LONGEST_LIFE {},
            "sleep" => thread::sleep(value.parse().map_or(LONGEST_LIFE, Duration::from_millis)),
            "flood" => (0..200_000).for_each(|_| println!("{:99}", "again")),
            "blank-lines" => io::stdout().write_all(&vec![b'\n'; value.parse().unwrap()])?,
            "hog" => {
                let held = hint::black_box(vec![1_u8; value.parse::<usize>().unwrap() << 20]);
                thread::sleep(Duration::from_millis(100));
                drop(held);
            }
            "abort" => std::process::abort(),
            "exit" => std::process::exit(value.parse().unwrap()),
            "litter" => println!("{}", fs::File::create_new("litter.txt").is_ok()),
            // The file stays locked for as long as this process lives.
            "hold" => {
                let file = fs::File::create(value)?;
                file.lock()?;
                fs::write(format!("{value}.held"), "")?;
                thread::sleep(LONGEST_LIFE);
            }
            "leave-child" => leave_child(value)?,
            _ => panic!("unknown action {action}"),
        }
    }
    Ok(())
}

fn input() -> io::Result<String> {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).map(|_| text)
}

/// The child keeps our standard output open, and on Linux leaves our process group.
fn leave_child(lock: &str) -> io::Result<()> {
    let mut command = Command::new(env::current_exe()?);
    #[cfg(target_os = "linux")]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.arg(format!("hold={lock}")).spawn()?;
    while !fs::exists(format!("{lock}.held"))? && child.try_wait()?.is_none() {
        thread::sleep(Duration::from_millis(5));
    }
    Ok(())
}
