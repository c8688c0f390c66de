//! The first step from options to a run.

use crate::error::Error;
use crate::host::Host;
use crate::options::Options;
use crate::plan::{MachineVariant, Plan};
use crate::state::StateFile;
use crate::trial;

/// Reads the files and makes the choices. Where the machine is left open, that includes trying it.
pub fn plan(host: &Host, options: &Options) -> Result<Plan, Error> {
    options.check()?;
    let mut rest = options.clone();
    let among_files = rest.files.extract_if(.., |path| StateFile::is_one(host, path)).last();
    if let Some(path) = options.load_state.as_ref().or(among_files.as_ref()) {
        if options.command_folder.is_some() {
            return Err(Error::about(path, "`exec` cannot start from a state", "Use `run`."));
        }
        let plan = Plan::from_state(host, rest, StateFile::read(host, path)?)?;
        return Ok(Plan { options: options.clone(), ..plan });
    }
    let usual = Plan::from_power_on(host, options, MachineVariant::Usual)?;
    match trial::best_variant(&usual) {
        MachineVariant::Usual => Ok(usual),
        variant => {
            // Whatever there is to say of the files has been said.
            let plan = Plan::from_power_on(&host.telling(drop), options, variant)?;
            Ok(Plan { host: host.clone(), ..plan })
        }
    }
}
