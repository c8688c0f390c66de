//! Writes the JavaScript that goes with a WebAssembly file: `bindgen WASM FOLDER`. As a part of the
//! workspace it always has the version of wasm-bindgen that the file was built with.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen WASM FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(true).omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).generate(folder)?)
}
