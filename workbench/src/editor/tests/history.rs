use rand_xoshiro::rand_core::Rng;

use super::Command::*;
use super::*;

/// The rule of the history, kept by remembering every state.
struct Model {
    /// Each step's states: one for an edit, and one for each generation of a run.
    steps: Vec<(bool, Vec<String>)>,
    step: usize,
    place: usize,
}

impl Model {
    fn add(&mut self, is_run: bool, state: String) {
        self.steps.truncate(self.step + 1);
        self.steps[self.step].1.truncate(self.place + 1);
        if !(is_run && self.steps[self.step].0) {
            self.steps.push((is_run, Vec::new()));
        }
        self.step = self.steps.len() - 1;
        self.steps[self.step].1.push(state);
        self.place = self.last_place();
    }

    fn last_place(&self) -> usize {
        self.steps[self.step].1.len() - 1
    }

    fn undo(&mut self) {
        self.step = self.step.saturating_sub(1);
        self.place = self.last_place();
    }

    fn redo(&mut self) {
        if self.place == self.last_place() {
            self.step = (self.step + 1).min(self.steps.len() - 1);
        }
        self.place = self.last_place();
    }

    fn back(&mut self) {
        match (self.steps[self.step].0, self.place) {
            (false, _) => {}
            (true, 0) => self.undo(),
            (true, _) => self.place -= 1,
        }
    }
}

#[test]
fn any_sequence_of_edits_steps_and_travels_keeps_to_the_rule() {
    let mut rng = crate::universe::generator(1);
    for args in ["--size 12", "acorn", "--size 9 --rule 345/2/4"] {
        let mut bench = open(args);
        let mut model = Model { steps: vec![(false, vec![state(&bench)])], step: 0, place: 0 };
        for turn in 0..1500 {
            let command = [Step, Step, Step, StepBack, StepBack, Undo, Redo, Redo, Click, Random]
                [rng.next_u32() as usize % 10];
            bench.run(command);
            match command {
                Step | Click | Random => model.add(command == Step, state(&bench)),
                StepBack => model.back(),
                Undo => model.undo(),
                _ => model.redo(),
            }
            // As if the work had been slow, so that there are checkpoints.
            bench.drawing.document.history.count_work(Duration::from_millis(10));
            assert_eq!(
                state(&bench),
                model.steps[model.step].1[model.place],
                "{args}, turn {turn}: {command:?}"
            );
            assert_eq!(
                bench.graph().back(),
                Some(&(generation(&bench), bench.universe().census().population))
            );
        }
    }
}

#[test]
fn back_stops_at_the_start_of_the_run_and_redo_returns() {
    let mut bench = open("");
    click(&mut bench, (0, 0));
    let drawn = state(&bench);
    act(&mut bench, &[Step; 5]);
    act(&mut bench, &[StepBack; 9]);
    assert_eq!(state(&bench), drawn);
    act(&mut bench, &[Redo, Undo, Redo, StepBack]);
    assert_eq!(generation(&bench), 4);
}

#[test]
fn on_the_largest_board_a_delete_and_a_step_can_be_undone() {
    let mut bench = open("glider --size 16384");
    for command in [SelectAll, Delete, Step, Undo, Undo] {
        bench.run(command);
    }
    assert_eq!(bench.census().population, 5);
}
