//! What is behind the host board: the services, and where their products and notices go.

use lorraine_amigaos::names::file_part;
use lorraine_amigaos::{Product, StoredServices, SystemNotice, Trouble};
use lorraine_hardware::{DoorbellHandler, GuestMemory, Machine};

use crate::extras;
use crate::host::Host;
use crate::notice::{BackupReason, Notice};
use crate::outputs::Printer;
use crate::plan::HostDrive;
use crate::saves::backup;
use crate::saves::last_run::StoredFolder;

pub struct Doorbell {
    host: Host,
    pub drive: HostDrive,
    pub printer: Printer,
}

impl Doorbell {
    pub fn new(host: &Host, drive: HostDrive) -> Self {
        Self { host: host.clone(), printer: Printer::new(host, drive.saves.as_deref()), drive }
    }

    /// Tells the host what the services have had to tell.
    pub fn pass_on_notices(&mut self) {
        for notice in self.drive.services.take_notices() {
            let advice = match &notice {
                SystemNotice::Trouble {
                    trouble: Trouble::Library(name, _) | Trouble::Device(name) | Trouble::Font(name),
                    ..
                } => extras::advice(&self.host, file_part(name)),
                _ => None,
            };
            self.host.tell(Notice::System { notice, advice, is_alone: self.drive.is_alone });
        }
    }

    /// Goes back to a moment of a title, and backs up the saves that are newer.
    pub fn restore(&mut self, stored: StoredServices, title: &str) {
        let newer = self.drive.services.restore(stored);
        self.pass_on_notices();
        if let Err(error) = backup::keep(&self.host, title, &newer, BackupReason::OlderState) {
            self.host.tell(Notice::NoBackup(error));
        }
    }

    /// Saves what is still open, and says where the run's changes are, if they last.
    pub fn finish(&mut self, machine: &Machine, has_saves: bool) {
        self.drive.services.finish(machine);
        self.pass_on_notices();
        for (name, (_, folder)) in self.written().filter(|_| has_saves) {
            self.host.tell(Notice::Saved { name: name.into(), save: folder.into() });
        }
    }

    /// The name of each of the user's volumes that the Amiga has changed, and the folder with that.
    pub fn written(&self) -> impl Iterator<Item = (&str, StoredFolder<'_>)> {
        let HostDrive { services, user_volumes, .. } = &self.drive;
        let units = user_volumes.iter().filter_map(|name| services.drive.unit_named(name));
        units.filter(|it| it.volume.was_written()).map(|it| (it.name.as_str(), it.volume.folder()))
    }
}

impl DoorbellHandler for Doorbell {
    fn ring(&mut self, request: u32, memory: &mut GuestMemory) -> bool {
        let services = &mut self.drive.services;
        let is_served = services.ring(request, memory);
        match services.product.take() {
            Some(Product::Text(text)) => self.printer.print_text(&text),
            Some(Product::Picture(picture)) => self.printer.print_picture(&picture),
            Some(Product::Speech(utterance)) => {
                let is_aloud = services.job().is_some() && !services.setup().has_host_console;
                self.host.tell(Notice::Speech { utterance, is_aloud });
            }
            None => {}
        }
        is_served
    }
}
