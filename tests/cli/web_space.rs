//! The plainest web space: it serves a folder below some path, with no header that it could do without.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

const PLACE: &str = "/~ines/cs-1/";

pub struct WebSpace {
    pub address: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl WebSpace {
    /// It ends with the process.
    pub fn of(folder: PathBuf) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}{PLACE}", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let log = requests.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (folder, log) = (folder.clone(), log.clone());
                std::thread::spawn(move || answer(stream, &folder, &log));
            }
        });
        Self { address, requests }
    }

    /// The first line of each request since the last call.
    pub fn requests(&self) -> Vec<String> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }
}

fn answer(mut stream: TcpStream, folder: &Path, log: &Mutex<Vec<String>>) -> Option<()> {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let request = lines.take_while(|it| !it.is_empty()).collect::<Vec<_>>().first()?.clone();
    log.lock().unwrap().push(request.clone());
    let name = request.split([' ', '?']).nth(1)?.strip_prefix(PLACE)?;
    let name = if name.is_empty() { "index.html" } else { name };
    let kind = match name.rsplit('.').next()? {
        "html" => "text/html",
        "css" => "text/css",
        "js" => "text/javascript",
        _ => "application/octet-stream",
    };
    let body = std::fs::read(folder.join(name)).ok()?;
    write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\n\r\n").ok()?;
    stream.write_all(&body).ok()
}
