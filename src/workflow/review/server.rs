//! HTTP, for one person on this machine. No part of an address ever names a file.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::Router;
use axum::body::{self, Bytes};
use axum::extract::{Query, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderName, HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use miette::Diagnostic;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::Review;
use super::pages::{NotFound, Wanted};
use crate::common::digest::Digest;
use crate::common::error::Result;
use crate::report::html::in_query;
use crate::report::review::pages::ErrorPage;
use crate::report::review::{SCRIPTS, STYLE};
use crate::system::process;

const LARGEST_REQUEST: usize = 16 << 20;
const HTML: &str = "text/html; charset=utf-8";
const JSON: &str = "application/json";
/// On every answer. The address holds the secret, so no other site may be told it.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; \
         img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub struct Listener {
    socket: TcpListener,
    access: Access,
}

/// Who is let in.
struct Access {
    port: u16,
    secret: String,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
enum ServerError {
    #[error("cannot listen on port {0} of 127.0.0.1: {1}")]
    #[diagnostic(help("give another --port, or leave it out"))]
    Port(u16, io::Error),
    #[error("cannot serve the pages: {0}")]
    #[diagnostic(help("start `difftester review` again. No decision is lost"))]
    Serving(io::Error),
    #[error("{0}")]
    Request(String),
}

impl Listener {
    pub fn bind(port: u16) -> Result<Self> {
        let refused = |error| ServerError::Port(port, error);
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refused)?;
        let (port, mut random) = (socket.local_addr().map_err(refused)?.port(), [0; 16]);
        getrandom::fill(&mut random)
            .map_err(|it| ServerError::Serving(io::Error::other(it.to_string())))?;
        Ok(Self {
            socket,
            access: Access { port, secret: format!("{:032x}", u128::from_le_bytes(random)) },
        })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.access.port, self.access.secret)
    }

    /// Until Ctrl-C, which waits for the files.
    pub fn serve(self, review: Review) -> Result<()> {
        let review = Arc::new(review);
        let [writing, ending] = [review.clone(), review.clone()];
        process::finish_on_interrupt(move || drop(ending.all_written()));
        std::thread::spawn(move || writing.keep_writing());
        let router = Router::new().fallback(handle).with_state((review, Arc::new(self.access)));
        let serving = async {
            self.socket.set_nonblocking(true)?;
            axum::serve(tokio::net::TcpListener::from_std(self.socket)?, router).await
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        Ok(runtime.and_then(|it| it.block_on(serving)).map_err(ServerError::Serving)?)
    }
}

impl Access {
    /// What follows the secret in the path, if the request is from our own page.
    fn route<'a>(&self, request: &'a Parts) -> Option<&'a str> {
        // Another name that leads here would make this a page of that name's site.
        let is_ours = |value: &HeaderValue, scheme: &str| {
            let named =
                value.to_str().ok().and_then(|it| it.strip_prefix(scheme)).unwrap_or_default();
            let (host, port) = named.split_once(':').unwrap_or((named, "80"));
            ["127.0.0.1", "localhost"].contains(&host) && port == self.port.to_string()
        };
        let all = |name, scheme| request.headers.get_all(name).iter().all(|it| is_ours(it, scheme));
        let is_local = request.headers.contains_key(header::HOST) && request.uri.host().is_none();
        let path = request.uri.path().strip_prefix('/')?;
        let (given, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
        // Comparing digests takes a time that says nothing of the secret.
        let [given, secret] = [given, &self.secret].map(|it| Digest::default().with(it).hex());
        (given == secret && is_local && all(header::HOST, "") && all(header::ORIGIN, "http://"))
            .then_some(rest)
    }
}

async fn handle(
    State((review, access)): State<(Arc<Review>, Arc<Access>)>,
    request: Request,
) -> Response {
    let (request, body) = request.into_parts();
    let mut response = match access.route(&request).map(str::to_owned) {
        None => {
            (StatusCode::FORBIDDEN, "Open the whole address that `difftester review` printed.\n")
                .into_response()
        }
        Some(route) if route.is_empty() => {
            Redirect::to(&format!("/{}/", access.secret)).into_response()
        }
        Some(route) => match body::to_bytes(body, LARGEST_REQUEST).await {
            Err(_) => (StatusCode::PAYLOAD_TOO_LARGE, "That is too large: keep to 16 MiB.")
                .into_response(),
            Ok(body) => {
                let answering = tokio::task::spawn_blocking(move || {
                    answer(&review, &request, &route[1..], &body)
                });
                let failed = (
                    StatusCode::INTERNAL_SERVER_ERROR,
                    "difftester itself failed. Please report it.",
                );
                answering.await.unwrap_or_else(|_| failed.into_response())
            }
        },
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn answer(review: &Review, request: &Parts, route: &str, body: &Bytes) -> Response {
    let answered = match request.method {
        Method::GET | Method::HEAD => get(review, request, route),
        Method::POST => post(review, route, body),
        _ => return StatusCode::METHOD_NOT_ALLOWED.into_response(),
    };
    answered.unwrap_or_else(|error| {
        let is_missing = error.downcast::<NotFound>().is_some();
        let status =
            if is_missing { StatusCode::NOT_FOUND } else { StatusCode::UNPROCESSABLE_ENTITY };
        let message = error.in_one_sentence();
        match request.method {
            Method::POST => (status, message).into_response(),
            _ => (status, typed(HTML, ErrorPage { message }.to_string())).into_response(),
        }
    })
}

fn get(review: &Review, request: &Parts, route: &str) -> Result<Response> {
    let Query::<Wanted>(wanted) =
        Query::try_from_uri(&request.uri).map_err(|_| NotFound("page"))?;
    Ok(match (route, SCRIPTS.iter().find(|(name, _)| *name == route)) {
        (_, Some((_, script))) => typed("text/javascript; charset=utf-8", *script),
        ("review.css", _) => typed("text/css; charset=utf-8", STYLE),
        ("file", _) => {
            let saved_as = format!("attachment; filename*=UTF-8''{}", in_query(&wanted.id));
            ([(header::CONTENT_DISPOSITION, saved_as)], review.download(&wanted.id)?)
                .into_response()
        }
        _ => typed(HTML, review.page(route, &wanted)?),
    })
}

fn post(review: &Review, route: &str, body: &[u8]) -> Result<Response> {
    Ok(match route {
        "decide" => typed(JSON, json!(review.decide(&parse(body)?)?).to_string()),
        "undo" => typed(JSON, json!(review.undo(&parse(body)?)?).to_string()),
        "result" => typed(JSON, json!(review.result_of(&parse(body)?)?).to_string()),
        "preview" => typed(HTML, review.preview(&parse(body)?)?),
        _ => return Err(NotFound("page").into()),
    })
}

/// By way of a value, so that an error in what a person typed has no line and column in it.
fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, ServerError> {
    serde_json::from_slice(body)
        .and_then(serde_json::from_value)
        .map_err(|it| ServerError::Request(it.to_string()))
}

fn typed(kind: &'static str, body: impl IntoResponse) -> Response {
    ([(header::CONTENT_TYPE, kind)], body).into_response()
}
