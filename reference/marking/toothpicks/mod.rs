//! Marks the toothpick game with follow-through.

mod game;
mod layout;
mod opening;
mod remarks;
mod screen;
mod spelling;

use self::game::{Effect, Game, Sequel, Turn};
use self::layout::Layout;
use self::remarks::{Routine, wrongly_blamed};
use self::screen::{PromptShape, Screen};
use self::spelling::Spellings;
use super::{Mark, Sheet, every, excused_if, fault, full_marks, require};
use crate::model::checker::{CaseRuling, CaseToCheck, Request, Response};
use crate::model::evaluation::{Hint, HintKind, Verdict};
use crate::reference::puzzle::{Move, letter};

/// A game takes under 2 KiB. Much more than that is a flood.
const LONGEST_READ: usize = 12 * 1024;

struct Marker<'a> {
    games: &'a [Game<'a>],
    spellings: Spellings<'a>,
    /// Every turn that was typed in a way which the program understands.
    turns: Vec<(&'a Game<'a>, &'a Turn<'a>)>,
    routine: Routine<'a>,
    /// The directions in which a legal move goes wrong.
    broken: Vec<Move>,
    makes_a_move: bool,
}

pub fn check(request: &Request) -> Response {
    if let Some(response) = full_marks(request) {
        return response;
    }
    let cases: Vec<&CaseToCheck> = request.cases.iter().filter(|case| case.ran()).collect();
    let screens: Vec<Screen> = cases
        .iter()
        .map(|case| Screen::read(&case.output[..case.output.floor_char_boundary(LONGEST_READ)]))
        .collect();
    let shape = PromptShape::learn(&screens);
    let games: Vec<Game> =
        cases.iter().zip(&screens).map(|(case, screen)| Game::read(case, screen, &shape)).collect();
    let marker = Marker::new(&games);

    let mut sheet = Sheet::default();
    let (header, instructions) = (opening::header(&games[0]), opening::instructions(&games[0]));
    marker.format(&mut sheet, header.is_ok(), instructions.is_ok());
    sheet.add("header", 1, header);
    sheet.add("instructions", 1, instructions);
    sheet.add("letter-case", 1, marker.spellings.letter_case());
    sheet.add("input-spacing", 1, marker.spellings.spacing());
    marker.moves(&mut sheet, cases.len() < request.cases.len());
    marker.errors(&mut sheet);
    marker.end_messages(&mut sheet);
    if !marker.makes_a_move && screen::respond(&screens) {
        sheet.doubt("The game could not be followed: it responds, but no stacks were found.");
    }

    let failed = games.iter().filter(|game| game.case.verdict != Verdict::Pass);
    let rulings = failed.filter_map(|game| {
        Some(CaseRuling {
            name: game.case.name.into(),
            validator_notes: Default::default(),
            passed: None,
            hints: vec![marker.hint(game)?],
        })
    });
    Response { cases: rulings.collect(), rubric: sheet.lines, version: None }
}

/// A refused move may have changed a stack unseen, so turns with none before them speak first.
fn judge_moves<'a>(turns: impl Iterator<Item = &'a Turn<'a>> + Clone) -> Option<Mark> {
    let has_clean = turns.clone().any(|turn| !turn.follows_an_illegal_move);
    let mut judged = turns.filter(|turn| !has_clean || !turn.follows_an_illegal_move).peekable();
    judged.peek()?;
    Some(judged.try_for_each(|turn| require(turn.moved_rightly(), turn.case, || wrong_move(turn))))
}

fn wrong_move(turn: &Turn) -> String {
    let (step, before, wanted) = (turn.typed.step, turn.before, turn.wanted());
    match turn.effect {
        Effect::Shown(shown) => format!(
            "Moving {step} should turn {before} into {wanted}, but your program shows {shown}."
        ),
        _ if turn.is_between_equals() => format!(
            "Moving {step} at {before} is legal, since the two stacks are equal, but your program does not make the move."
        ),
        _ => format!(
            "Moving {step} at {before} is legal and gives {wanted}, but your program does not make the move."
        ),
    }
}

fn illegal(turn: &Turn) -> String {
    format!("Moving {} at {} is illegal", turn.typed.step, turn.before)
}

impl<'a> Marker<'a> {
    fn new(games: &'a [Game<'a>]) -> Self {
        let spellings = Spellings::judge(games);
        let turns: Vec<_> = games
            .iter()
            .flat_map(|game| spellings.trusted(game).iter().map(move |turn| (game, turn)))
            .collect();
        let makes_a_move =
            turns.iter().any(|(_, turn)| turn.is_legal() && turn.effect != Effect::Nothing);
        let mut marker = Self {
            games,
            spellings,
            routine: Routine::learn(&turns),
            turns,
            broken: Vec::new(),
            makes_a_move,
        };
        marker.broken =
            Move::all().filter(|&step| matches!(marker.direction(step), Some(Err(_)))).collect();
        marker
    }

    fn legal_turns(&self) -> impl Iterator<Item = &'a Turn<'a>> + Clone {
        self.turns
            .iter()
            .map(|&(_, turn)| turn)
            .filter(|turn| turn.is_legal() && turn.can_be_judged())
    }

    fn works(&self, turn: &Turn) -> bool {
        !self.broken.contains(&turn.typed.step)
    }

    fn direction(&self, step: Move) -> Option<Mark> {
        judge_moves(self.legal_turns().filter(|turn| {
            turn.typed.step == step && !turn.is_between_equals() && turn.effect != Effect::Unseen
        }))
    }

    fn moves(&self, sheet: &mut Sheet, were_cases_skipped: bool) {
        // One wrong direction can keep another out of reach. Several are a program half written.
        let is_excused = self.makes_a_move
            && (self.broken.len() == 1 || (self.broken.is_empty() && were_cases_skipped));
        let unseen = |what: &str| {
            excused_if(
                is_excused,
                &if self.makes_a_move {
                    format!("No case got as far as a move {what}.")
                } else {
                    "No move is ever made.".into()
                },
            )
        };
        for step in Move::all() {
            sheet.add(
                "moves",
                2,
                self.direction(step).unwrap_or_else(|| unseen(&format!("from {step}"))),
            );
        }
        let between_equals = judge_moves(
            self.legal_turns().filter(|turn| turn.is_between_equals() && self.works(turn)),
        );
        sheet.add("moves", 3, between_equals.unwrap_or_else(|| unseen("between equal stacks")));
    }

    fn is_retried(&self, game: &Game, turn: &Turn) -> bool {
        // With no numbers to go by, a move that was used up shows in a game that ends too soon.
        let others_last = || {
            self.games.iter().any(|other| {
                other.turns.iter().all(Turn::moved_rightly)
                    && other.turns.len() == other.typed.len()
            })
        };
        matches!(turn.sequel, Sequel::SameNumber | Sequel::Unnumbered)
            && !(game.ended_early()
                && game.case.ended_normally()
                && self.spellings.first_misread(game).is_none()
                && game.turns.iter().all(|it| !it.is_legal() || it.moved_rightly())
                && others_last())
    }

    fn errors(&self, sheet: &mut Sheet) {
        let all = || {
            self.turns
                .iter()
                .copied()
                .filter(|(_, turn)| self.makes_a_move && !turn.is_legal() && turn.can_be_judged())
        };
        // A direction that is wrong or missing has cost its points under `moves`.
        let any_working = all().any(|(_, turn)| self.works(turn));
        let judged = || all().filter(|(_, turn)| !any_working || self.works(turn));
        let judge = |mark: &dyn Fn(&Game<'a>, &Turn) -> Mark| {
            every(
                judged().map(|(game, turn)| mark(game, turn)),
                excused_if(false, "The program does not tell legal moves from illegal ones."),
            )
        };
        let error = |game: &Game<'a>, turn: &Turn| {
            self.routine
                .error(game, turn)
                .ok_or_else(|| format!("{}, but there is no error message.", illegal(turn)))
        };
        sheet.add(
            "errors",
            4,
            judge(&|game, turn| error(game, turn).map(drop).or_else(|why| fault(why, turn.case))),
        );
        let blame = judge(&|game, turn| match error(game, turn)
            .map(|error| wrongly_blamed(&error, turn))
        {
            Ok(None) => Ok(()),
            Ok(Some(blamed)) => fault(
                format!(
                    "{} because {} has too few, but the error names {blamed}.",
                    illegal(turn),
                    letter(turn.typed.step.from)
                ),
                turn.case,
            ),
            Err(why) => fault(why, turn.case),
        });
        sheet.add("errors", 1, blame);
        let kept = judge(&|_, turn| {
            require(turn.effect == Effect::Nothing, turn.case, || {
                format!("{}, but the stacks become {}.", illegal(turn), turn.after())
            })
        });
        let spoilt = |pair: &[(&Game, &Turn)]| {
            let (refused, next) = (pair[0].1, pair[1].1);
            let is_judged = next.case == refused.case
                && !refused.is_legal()
                && self.works(refused)
                && next.is_legal()
                && next.can_be_judged()
                && self.works(next)
                && !next.is_between_equals();
            require(!is_judged || next.moved_rightly(), next.case, || {
                format!("{}, and it spoils the move after it.", illegal(refused))
            })
        };
        sheet.add("errors", 2, kept.and_then(|()| self.turns.windows(2).try_for_each(spoilt)));
        sheet.add(
            "errors",
            3,
            judge(&|game, turn| {
                require(self.is_retried(game, turn), turn.case, || {
                    format!("{}, but the same move is not asked for again.", illegal(turn))
                })
            }),
        );
    }

    /// The turns that end a game: third moves, or else wherever the program stops by itself.
    fn endings(&self) -> Vec<(&'a Game<'a>, &'a Turn<'a>)> {
        let such = |ends: &dyn Fn(&Game, &Turn) -> bool| {
            let is_known = |turn: &Turn| turn.effect != Effect::Unseen || self.works(turn);
            self.turns
                .iter()
                .copied()
                .filter(|(game, turn)| self.makes_a_move && is_known(turn) && ends(game, turn))
                .collect::<Vec<_>>()
        };
        let third_moves = such(&|_, turn| turn.is_last_move());
        if third_moves.is_empty() {
            such(&|game, turn| turn.sequel == Sequel::End && game.case.ended_normally())
        } else {
            third_moves
        }
    }

    fn end_messages(&self, sheet: &mut Sheet) {
        let endings = self.endings();
        let judge = |is_win: bool, unseen: Mark| {
            let told = endings.iter().filter(|(_, turn)| turn.after().are_equal() == is_win).map(|(game, turn)| {
                let outcome = if is_win { "won" } else { "lost" };
                require(self.routine.tells_outcome(game, turn), turn.case, || format!("A game that ends at {} is {outcome}, but the program does not say so, or says the opposite too.", turn.after()))
            });
            every(told, unseen)
        };
        let never_ends =
            self.legal_turns().any(|turn| turn.effect == Effect::Nothing) && self.broken.len() == 1;
        let loss =
            judge(false, excused_if(self.makes_a_move && never_ends, "No game comes to an end."));
        // A wrong move can put the one winning game out of reach.
        let tells_some_ending =
            endings.iter().any(|(game, turn)| self.routine.tells_outcome(game, turn));
        sheet.add("end-message", 1, judge(true, excused_if(tells_some_ending, "No game is won.")));
        sheet.add("end-message", 1, loss);
    }

    fn format(&self, sheet: &mut Sheet, has_header: bool, has_instructions: bool) {
        let mut layout = Layout::default();
        layout.judge_opening(&self.games[0], has_header, has_instructions);
        for game in self.games {
            for turn in self.spellings.trusted(game) {
                let is_refused_rightly = || {
                    turn.effect == Effect::Nothing
                        && self.works(turn)
                        && self.routine.error(game, turn).is_some()
                        && self.is_retried(game, turn)
                };
                let is_made = turn.is_legal() && turn.effect != Effect::Nothing;
                if !(is_made || (!turn.is_legal() && is_refused_rightly())) {
                    break;
                }
                let ends = turn.is_last_move() || turn.sequel == Sequel::End;
                layout.judge_turn(
                    game,
                    turn,
                    ends.then(|| turn.is_last_move() && self.routine.tells_outcome(game, turn)),
                );
            }
        }
        let unseen = |what: &str| {
            excused_if(false, &format!("The program never gets as far as showing {what}."))
        };
        sheet.add("format", 2, every(layout.table, unseen("the table")));
        sheet.add("format", 1, every(layout.prompt, unseen("a move")));
        sheet.add("format", 2, every(layout.wording, unseen("a move")));
    }

    /// The first thing that went wrong in the game, when that is not a matter of wording.
    fn hint(&self, game: &Game<'a>) -> Option<Hint> {
        let trusted = self.spellings.trusted(game);
        let in_a_turn = trusted.iter().filter(|turn| self.makes_a_move && turn.can_be_judged()).find_map(|turn| {
            let was_cut_short = turn.sequel == Sequel::End && !game.case.ended_normally();
            let direction = turn.typed.step.to_string();
            let hint = match (turn.is_legal(), turn.effect) {
                (true, _) if turn.moved_rightly() => None,
                (_, Effect::Nothing) if was_cut_short => None,
                (true, Effect::Nothing) if turn.is_between_equals() && self.works(turn) => Some(Hint::new(HintKind::named("refused-move"), wrong_move(turn)).about("equal")),
                (true, Effect::Nothing) => Some(Hint::new(HintKind::named("refused-move"), wrong_move(turn)).about(&direction)),
                (true, _) => Some(Hint::new(HintKind::named("wrong-move"), wrong_move(turn)).about(&direction)),
                (false, Effect::Shown(_)) => Some(Hint::new(HintKind::named("illegal-move"), format!("{}, since {} has too few, but your program changes the stacks.", illegal(turn), letter(turn.typed.step.from)))),
                (false, _) if turn.sequel == Sequel::OtherNumber => Some(Hint::new(HintKind::named("lost-move"), format!("{}, and should be tried again under the same number, but your program counts it as a move.", illegal(turn)))),
                (false, _) => None,
            };
            hint.map(|hint| Hint { offset: Some(turn.place.start), ..hint })
        });
        in_a_turn.or_else(|| {
            let misread = self.spellings.first_misread(game)?;
            let went_wrong = game.turns.len() < game.typed.len()
                || game.turns.iter().any(|turn| turn.is_legal() && !turn.moved_rightly());
            let (kind, message) = self.spellings.complaint(misread);
            went_wrong.then(|| Hint::new(HintKind::named(kind), message))
        })
    }
}
