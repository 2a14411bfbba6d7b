//! Cell for cell against Golly.

use std::{fs, path::Path};

use embedded_life::{Board, Edges, Pattern, pattern::Rle};
use life_tests::boards::{Live, from_naive, from_saved, live, picker, soup};
use life_tests::programs::{life, outcome_of, outcome_with_input, output_of};
use life_tests::{golly, naive::Naive};

#[test]
#[ignore = "needs bgolly"]
fn random_boards_rules_and_edges_run_as_in_golly() {
    let (file, mut pick) = (tempfile::NamedTempFile::new().unwrap(), picker(1));
    let sizes = [
        (1, 1),
        (2, 7),
        (5, 2),
        (31, 33),
        (32, 9),
        (33, 9),
        (50, 50),
        (64, 64),
        (65, 17),
        (127, 40),
        (333, 101),
    ];
    for ((width, height), wrap) in sizes.into_iter().flat_map(|size| [(size, true), (size, false)])
    {
        // A short run stays on the board's own rows, and a long one goes through tiles.
        for generations in [5, 70] {
            let mut naive = Naive::random(width, height, wrap, &mut pick);
            // Golly only imitates B0.
            naive.birth.retain(|&count| count > 0);
            let (board, rule, edges) = from_naive(&naive);
            fs::write(&file, Rle::new(&board, rule, edges, 0).to_string()).unwrap();
            let ours =
                from_saved(&output_of(life(&format!("run -n {generations}")).arg(file.path())));
            let theirs = golly::run_bounded(file.path(), width, height, generations);
            assert_eq!(
                live(&ours),
                theirs,
                "{width}x{height} {rule} {edges:?}, {generations} generations"
            );
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn a_threaded_run_equals_golly() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for edges in [Edges::Wrap, Edges::Dead] {
        fs::write(
            &file,
            Rle::new(&soup(4111, 2051, 2), embedded_life::Rule::LIFE, edges, 0).to_string(),
        )
        .unwrap();
        let ours = from_saved(&output_of(life("run -n 40 --threads 2").arg(file.path())));
        assert!(live(&ours) == golly::run_bounded(file.path(), 4111, 2051, 40), "{edges:?}");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn patterns_are_placed_where_golly_places_them() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (width, height) in [(10, 10), (11, 9), (8, 13)] {
        for header in [
            "x = 3, y = 3",
            "x = 6, y = 4",
            "x = 0, y = 0",
            "x = 40, y = 3",
            "#CXRLE Pos=-4,1\nx = 3, y = 3",
        ] {
            let text = format!("{header}, rule = B3/S23:T{width},{height}\nbo$2bo$3o!\n");
            fs::write(&file, &text).unwrap();
            assert_eq!(
                live(&from_saved(&text)),
                golly::run_bounded(file.path(), width, height, 0),
                "{text}"
            );
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_resumes_a_saved_run() {
    let folder = tempfile::tempdir().unwrap();
    output_of(
        life("run --size 45x38 --seed 3 --edges dead --rule B36/S23 -n 20 -o half.rle")
            .current_dir(&folder),
    );
    let whole = from_saved(&output_of(&mut life(
        "run --size 45x38 --seed 3 --edges dead --rule B36/S23 -n 50",
    )));
    assert!(whole.population() > 0);
    assert_eq!(live(&whole), golly::run_bounded(&folder.path().join("half.rle"), 45, 38, 30));
}

#[test]
#[ignore = "needs Debian's golly package"]
fn gollys_collection_loads_as_in_golly_or_is_refused_with_a_reason() {
    let reasons = [
        "cannot run the rule",
        "cannot run the topology",
        "files are not supported",
        "past the limit",
        "cannot be expressed",
    ];
    let (mut loaded, mut refused) = (0, 0);
    for path in golly::collection().into_iter().filter(|path| path.extension().unwrap() != "lua") {
        let outcome = outcome_of(life("run --format json").arg(&path));
        if outcome.status != Some(0) {
            assert_eq!(outcome.status, Some(1));
            assert!(
                reasons.iter().any(|reason| outcome.stderr.contains(reason)),
                "{}",
                outcome.stderr
            );
            // A refused rule must be one that Golly does not know as plain B/S either.
            if outcome.stderr.contains(reasons[0])
                && let Some(rle) = golly::resave(&path, 0)
            {
                let rule = rle.lines().next().unwrap().split("rule = ").nth(1).unwrap();
                assert!(!rule.chars().all(|c| "BS/012345678".contains(c)), "{}", outcome.stderr);
            }
            let name = path.to_string_lossy();
            assert_eq!(
                outcome.stderr.contains(reasons[2]),
                name.ends_with(".zip"),
                "{}",
                outcome.stderr
            );
            refused += 1;
            continue;
        }
        // Other tests compare Macrocell files, which are too large to list, and other families.
        if path.to_string_lossy().contains(".mc")
            || golly::rule_of(&path).unwrap().life_like().is_none()
        {
            continue;
        }
        let outcome = outcome_of(life("run").arg(&path));
        let theirs = golly::resave(&path, 0).or_else(|| {
            // Golly's two-state engine takes LifeHistory only under Life's name.
            let copy = tempfile::NamedTempFile::new().unwrap();
            fs::write(&copy, fs::read_to_string(&path).unwrap().replace("LifeHistory", "B3/S23"))
                .unwrap();
            golly::resave(copy.path(), 0)
        });
        let theirs = theirs.unwrap_or_else(|| panic!("Golly cannot load {}", path.display()));
        let (ours, mut cells) = (Pattern::parse(&outcome.stdout).unwrap(), Live::new());
        ours.for_each_run(|xs, y, _| cells.extend(xs.map(|x| (x, y))));
        assert!(cells == golly::cells_of(&theirs), "{}", path.display());
        assert!(theirs.contains(&format!("rule = {}", ours.rule().unwrap())), "{}", path.display());
        loaded += 1;
    }
    println!("{loaded} files load, {refused} are refused");
    assert!(loaded > 100 && refused > 100, "{loaded} loaded, {refused} refused");
}

#[test]
#[ignore = "needs Debian's golly package"]
fn every_life_like_file_of_gollys_collection_runs_as_in_golly() {
    const GENERATIONS: u64 = 128;
    let folder = tempfile::tempdir().unwrap();
    let [start, end] = ["start.mc", "end.mc"].map(|name| folder.path().join(name));
    // One pattern in one place has one Macrocell text.
    let macrocell =
        |args: &str, path: &Path| output_of(life(&format!("run --format mc {args}")).arg(path));
    let (mut compared, mut macrocells) = (0, 0);
    for path in golly::collection().into_iter().filter(|path| path.extension().unwrap() != "lua") {
        let saved = outcome_of(life("run -o").arg(&start).arg(&path));
        // Golly only imitates B0.
        let text = fs::read_to_string(&start).unwrap_or_default();
        if saved.status != Some(0)
            || text.contains("#R B0")
            || golly::rule_of(&path).unwrap().life_like().is_none()
        {
            continue;
        }
        // Golly has its own place for a file that gives none, so it is given ours.
        let is_macrocell = path.to_string_lossy().contains(".mc");
        let given = if is_macrocell && golly::runs_two_states(&path) { &path } else { &start };
        let first =
            text.lines().find_map(|line| line.strip_prefix("#G ")?.parse().ok()).unwrap_or(0);
        let population = golly::hash_life(given, first + GENERATIONS, GENERATIONS, &end);

        let run = format!("-n {GENERATIONS}");
        assert!(macrocell(&run, &path) == macrocell("", &end), "{}", path.display());
        let ours = output_of(life(&format!("run --format json {run}")).arg(&path));
        assert!(ours.contains(&format!("\"population\": {population},")), "{}", path.display());
        compared += 1;
        macrocells += usize::from(is_macrocell);
    }
    println!("{compared} files agree, of which {macrocells} are Macrocell");
    assert!(compared >= 180 && macrocells >= 24, "{compared} files, {macrocells} Macrocell");
}

#[test]
#[ignore = "needs bgolly"]
fn golly_finds_the_cells_of_a_saved_plane_where_they_were() {
    let folder = tempfile::tempdir().unwrap();
    let text = "#CXRLE Pos=-7,3\n#N Somewhere\nx = 3, y = 3\nbo$2bo$3o!";
    let expected: Live =
        [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| (x + 20 - 6, y + 20 + 4)).into();
    for name in ["saved.rle", "saved.mc"] {
        outcome_with_input(life(&format!("run - -n 4 -o {name}")).current_dir(&folder), text)
            .success();
        assert_eq!(golly::cells_near_origin(&folder.path().join(name), 40), expected, "{name}");
    }
}
