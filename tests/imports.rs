//! Outside the CPU, no two files import each other, and no two folders do.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::{ItemUse, UseTree};

/// The names of modules from a crate's root down, and perhaps of an item in the last.
type Route = Vec<String>;

/// For each file's module, the names that it imports and where it says that they come from.
#[derive(Default)]
struct Imports(BTreeMap<Route, Vec<(String, Route)>>);

impl Imports {
    fn read(&mut self, folder: &Path, module: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
            let module = match name.as_str() {
                "tests" | "main" => continue,
                "mod" | "lib" => module.to_vec(),
                _ => [module, &[name]].concat(),
            };
            if path.is_dir() {
                self.read(&path, &module);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let mut names = Vec::new();
                for item in use_items(&fs::read_to_string(path).unwrap()) {
                    flatten(&item.tree, module.clone(), &mut names);
                }
                self.0.insert(module, names);
            }
        }
    }

    /// The file that defines what a route names, through any number of re-exports.
    fn home<'a>(&'a self, route: &'a [String]) -> &'a [String] {
        let length = (0..=route.len()).rfind(|&it| self.0.contains_key(&route[..it])).unwrap();
        let (module, rest) = route.split_at(length);
        match self.0[module].iter().find(|(name, _)| Some(name) == rest.first()) {
            Some((_, source)) if source != route => self.home(source),
            _ => module,
        }
    }

    /// Who imports whom: each pair of files, and the two neighbours in the tree that hold them.
    fn edges(&self) -> BTreeSet<(&[String], &[String])> {
        let mut edges = BTreeSet::new();
        for (from, names) in &self.0 {
            for to in names.iter().map(|(_, route)| self.home(route)).filter(|to| to != from) {
                edges.insert((&from[..], to));
                if let Some(fork) = from.iter().zip(to).position(|(a, b)| a != b) {
                    edges.insert((&from[..=fork], &to[..=fork]));
                }
            }
        }
        edges
    }
}

/// Those at the top level, which `rustfmt` starts in the first column.
fn use_items(text: &str) -> impl Iterator<Item = ItemUse> {
    let starts = ["\nuse ", "\npub use ", "\npub(crate) use ", "\npub(super) use "];
    let items = starts.into_iter().flat_map(|start| text.match_indices(start));
    items.map(|(at, _)| syn::parse_str(text[at..].split_inclusive(';').next().unwrap()).unwrap())
}

/// A route into another crate comes out as an item of the importing module, which is no edge.
fn flatten(tree: &UseTree, mut route: Route, names: &mut Vec<(String, Route)>) {
    let mut add = |name: String, item: String| names.push((name, [&route[..], &[item]].concat()));
    match tree {
        UseTree::Name(it) => add(it.ident.to_string(), it.ident.to_string()),
        UseTree::Rename(it) => add(it.rename.to_string(), it.ident.to_string()),
        UseTree::Glob(_) => add("*".into(), "*".into()),
        UseTree::Group(it) => it.items.iter().for_each(|it| flatten(it, route.clone(), names)),
        UseTree::Path(it) => {
            match it.ident.to_string().as_str() {
                "crate" => route.clear(),
                "super" => _ = route.pop(),
                "self" => {}
                name => route.push(name.into()),
            }
            flatten(&it.tree, route, names);
        }
    }
}

#[test]
fn no_two_modules_import_each_other() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let crates = fs::read_dir(root.join("crates")).unwrap().map(|entry| entry.unwrap().path());
    let (mut pairs, mut edge_count) = (Vec::new(), 0);
    for package in crates.filter(|path| !path.ends_with("cpu")).chain([root.to_owned()]) {
        let mut imports = Imports::default();
        imports.read(&package.join("src"), &[]);
        let edges = imports.edges();
        edge_count += edges.len();
        for (a, b) in edges.iter().filter(|&&(a, b)| a < b && edges.contains(&(b, a))) {
            pairs.push(format!("{}: {} and {}", package.display(), a.join("::"), b.join("::")));
        }
    }
    assert!(edge_count > 500, "only {edge_count} imports were understood");
    assert!(pairs.is_empty(), "these import each other:\n{}", pairs.join("\n"));
}
