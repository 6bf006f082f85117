//! The rocket in Rust.

use std::io::{self, Write};

fn cone(size: usize) {
    for row in 1..2 * size {
        let indent = " ".repeat(2 * size - row);
        println!("{indent}{}**{}", "/".repeat(row), "\\".repeat(row));
    }
}

fn triangles(size: usize, shape: &str, counts: impl Iterator<Item = usize>) {
    for count in counts {
        let half = format!("{:.^width$}", shape.repeat(count), width = 2 * size);
        println!("|{half}{half}|");
    }
}

fn main() {
    print!("Enter rocket size: ");
    io::stdout().flush().unwrap();
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    let size: usize = line.trim().parse().unwrap();

    let divider = format!("*{}*", "=".repeat(4 * size));
    cone(size);
    println!("{divider}");
    triangles(size, "/\\", 1..=size);
    triangles(size, "\\/", (1..=size).rev());
    println!("{divider}");
    triangles(size, "\\/", (1..=size).rev());
    triangles(size, "/\\", 1..=size);
    println!("{divider}");
    cone(size);
}
