//! Assembles rules about system calls into a classic BPF program. `seccompiler` has one
//! action for a whole filter, and none that asks a supervisor.

use std::collections::BTreeMap;
use std::mem::offset_of;

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_IMM, BPF_JA, BPF_JEQ, BPF_JMP, BPF_JSET, BPF_LD, BPF_MISC,
    BPF_RET, BPF_RSH, BPF_TAX, BPF_W, BPF_X, SECCOMP_RET_ALLOW, c_long, seccomp_data, sock_filter,
};

use super::filter::ARCHITECTURE;

/// An operation, its operand, and how many steps it skips when true and when false.
type Step = (u32, u32, u8, u8);

/// The first rule given for a call is the one that holds.
#[derive(Default)]
pub struct Program(BTreeMap<u32, Vec<Step>>);

fn load(offset: usize) -> Step {
    (BPF_LD | BPF_W | BPF_ABS, offset as u32, 0, 0)
}

fn answer(action: u32) -> Step {
    (BPF_RET, action, 0, 0)
}

impl Program {
    fn add(&mut self, calls: &[c_long], steps: &[Step]) {
        for &call in calls {
            self.0.entry(call as u32).or_insert_with(|| steps.into());
        }
    }

    pub fn always(&mut self, calls: &[c_long], action: u32) {
        self.add(calls, &[answer(action)]);
    }

    /// Judges the low half of one argument, under a mask. The kernel reads no more of these.
    pub fn by_argument(
        &mut self,
        calls: &[c_long],
        (index, mask): (usize, u32),
        values: &[u32],
        listed: u32,
        other: u32,
    ) {
        let mut steps = vec![
            load(offset_of!(seccomp_data, args) + index * size_of::<u64>()),
            (BPF_ALU | BPF_AND, mask, 0, 0),
        ];
        let tests = values.iter().zip((1..=values.len() as u8).rev());
        steps.extend(tests.map(|(&value, to_listed)| (BPF_JMP | BPF_JEQ, value, to_listed, 0)));
        steps.extend([answer(other), answer(listed)]);
        self.add(calls, &steps);
    }

    /// `foreign` meets the calls of another architecture, whose numbers mean other things.
    ///
    /// The kernel compiles a filter anew for each run, at a cost that grows with its length. So
    /// each rule is there once, and the calls of the commonest are bits in a table.
    pub fn finish(self, otherwise: u32, foreign: u32) -> Vec<sock_filter> {
        let mut rules = BTreeMap::<Vec<Step>, Vec<u32>>::new();
        self.0.into_iter().for_each(|(call, rule)| rules.entry(rule).or_default().push(call));
        let allowed = rules.remove(&vec![answer(SECCOMP_RET_ALLOW)]).unwrap_or_default();
        let mut steps = vec![
            // The kernel would try the filter on every call number, to cache the answers. That
            // costs more than a small program's calls do, and it gives up at a step like this.
            (BPF_LD | BPF_IMM, 0, 0, 0),
            load(offset_of!(seccomp_data, arch)),
            (BPF_JMP | BPF_JEQ, ARCHITECTURE.unwrap_or(0), 1, 0),
            answer(foreign),
            load(offset_of!(seccomp_data, nr)),
        ];
        for (rule, calls) in rules {
            for (to_rule, &call) in (0..calls.len() as u8).rev().zip(&calls) {
                let past_rule = if to_rule == 0 { rule.len() as u8 } else { 0 };
                steps.push((BPF_JMP | BPF_JEQ, call, to_rule, past_rule));
            }
            steps.extend(rule);
        }
        steps.extend(in_table(&allowed));
        steps.extend([answer(otherwise), answer(SECCOMP_RET_ALLOW)]);
        let step = |(code, k, jt, jf): Step| sock_filter { code: code as u16, jt, jf, k };
        steps.into_iter().map(step).collect()
    }
}

/// With the call's number loaded: goes on to the next step, or skips it for one of `calls`.
fn in_table(calls: &[u32]) -> Vec<Step> {
    let mut words = BTreeMap::<u32, u32>::new();
    calls.iter().for_each(|call| *words.entry(call / 32).or_default() |= 1 << (call % 32));
    let mut steps = vec![
        (BPF_ALU | BPF_AND, 31, 0, 0),
        (BPF_MISC | BPF_TAX, 0, 0, 0),
        load(offset_of!(seccomp_data, nr)),
        (BPF_ALU | BPF_RSH, 5, 0, 0),
    ];
    for (later, (word, bits)) in (0..words.len() as u32).rev().zip(words) {
        steps.extend([
            (BPF_JMP | BPF_JEQ, word, 0, 2),
            (BPF_LD | BPF_IMM, bits, 0, 0),
            (BPF_JMP | BPF_JA, 3 * later + 1, 0, 0),
        ]);
    }
    steps.extend([
        (BPF_LD | BPF_IMM, 0, 0, 0),
        (BPF_ALU | BPF_RSH | BPF_X, 0, 0, 0),
        (BPF_JMP | BPF_JSET, 1, 1, 0),
    ]);
    steps
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// As the kernel's networking/filter.rst describes the machine.
    fn decide(filter: &[sock_filter], call: u32, argument: u32) -> u32 {
        let (mut a, mut x, mut at) = (0, 0, 0);
        loop {
            let sock_filter { code, jt, jf, k } = filter[at];
            let skip = |holds: bool| usize::from(if holds { jt } else { jf });
            match code {
                0x20 => a = [call, ARCHITECTURE.unwrap_or(0), 0, 0, argument][k as usize / 4],
                0x00 => a = k,
                0x07 => x = a,
                0x54 => a &= k,
                0x74 => a >>= k,
                0x7c => a >>= x,
                0x05 => at += k as usize,
                0x15 => at += skip(a == k),
                0x45 => at += skip(a & k != 0),
                0x06 => return k,
                other => panic!("{other:x}"),
            }
            at += 1;
        }
    }

    proptest! {
        #![proptest_config(crate::common::seeded())]

        #[test]
        fn each_call_meets_its_own_rule_and_no_other(
            kinds in prop::collection::btree_map(0..470_u32, 0..6_u32, 0..200),
        ) {
            let mut program = Program::default();
            for (&call, &kind) in &kinds {
                match kind {
                    0 => program.by_argument(&[call.into()], (0, 0xF), &[3, 5], 10, 11),
                    1 | 2 => program.always(&[call.into()], kind),
                    _ => program.always(&[call.into()], SECCOMP_RET_ALLOW),
                }
            }
            let filter = program.finish(99, 98);
            // With bit 30 set, a number is x32's.
            for call in (0..520).chain(kinds.keys().map(|it| it | 1 << 30)) {
                let expected = match kinds.get(&call) {
                    None => [99; 2],
                    Some(0) => [10, 11],
                    Some(&kind @ (1 | 2)) => [kind; 2],
                    Some(_) => [SECCOMP_RET_ALLOW; 2],
                };
                prop_assert_eq!([0x15, 4].map(|it| decide(&filter, call, it)), expected);
            }
        }
    }
}
