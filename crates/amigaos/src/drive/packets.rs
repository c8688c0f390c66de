//! DOS packets: a type and arguments in, a result and an error code out.
//!
//! Whatever is not known here is refused as such, and `dos.library` makes do: it does `ExAll` with
//! `ExNext`, for one.

use lorraine_hardware::{GuestMemory, WildPointer};
use lorraine_media::tree::{self, Attributes, Date, LONGEST_COMMENT, fold};

use super::console::{CONSOLE, MOST_OUTPUT};
use super::files::allow;
use super::state::{MOST_OF_A_KIND, Order, UnitPath};
use super::units::Drive;
use crate::dos_error::{DosError, Result};
use crate::structures::dos::*;
use crate::structures::exec::{LN_NAME, MP_SIG_TASK};
use crate::volume::Object;

const BYTES_PER_BLOCK: u32 = 512;
/// Every volume seems to be of 1 GiB and half full: the host's figures would not repeat, and would
/// overflow the sums of old programs.
const BLOCKS: u32 = 1 << 21;

/// How many paths of files that were not found wait to be taken.
const MOST_MISSES: usize = 100;

struct Packet {
    unit: usize,
    action: u32,
    args: [u32; 4],
    /// The task that sent it.
    task: u32,
}

impl Drive {
    /// Answers a message that came to a port. Gives `false` if it has to wait for the console.
    pub(super) fn receive(
        &mut self,
        port: u32,
        message: u32,
        memory: &mut GuestMemory,
    ) -> std::result::Result<bool, WildPointer> {
        let mounted = self.state.mounted.iter().find(|mounted| mounted.port == port);
        let unit = mounted.ok_or(WildPointer)?.unit;
        if self.take_reply(message, memory) {
            return Ok(true);
        }
        let address = memory.long(message, LN_NAME)?;
        let (sender, action) = (memory.long(address, DP_PORT)?, memory.long(address, DP_TYPE)?);
        let args = [0, 4, 8, 12].map(|at| memory.long(address, DP_ARG1 + at).unwrap_or(0));
        let packet = Packet { unit, action, args, task: memory.long(sender, MP_SIG_TASK)? };

        let console = &mut self.console;
        console.is_waiting = (action, args[0]) == (ACTION_READ, CONSOLE)
            && console.is_open
            && console.input.is_empty();
        let is_full =
            (action, args[0]) == (ACTION_WRITE, CONSOLE) && console.output.len() > MOST_OUTPUT;
        if console.is_waiting || is_full {
            return Ok(false);
        }
        let result = self.perform(&packet, memory);
        log::trace!("packet {action} {args:x?} for unit {unit}: {result:x?}");
        let counts =
            matches!(action, ACTION_READ | ACTION_WRITE | ACTION_SEEK | ACTION_SET_FILE_SIZE);
        let results = match result {
            Ok(result) => [result, 0],
            Err(error) => [if counts { u32::MAX } else { 0 }, error as u32],
        };
        memory.set_longs(address, DP_RES1, &results)?;
        memory.set_longs(address, DP_PORT, &[port])?;
        if self.state.orders.len() < MOST_OF_A_KIND {
            self.state.orders.push_back(Order::Reply { port: sender, message });
        }
        Ok(true)
    }

    fn perform(&mut self, packet: &Packet, memory: &mut GuestMemory) -> Result<u32> {
        let &Packet { unit, action, args: [a, b, c, d], .. } = packet;
        let done = |()| DOSTRUE;
        match action {
            ACTION_FINDINPUT | ACTION_FINDOUTPUT | ACTION_FINDUPDATE => {
                self.find(packet, memory).map(done)
            }
            ACTION_FH_FROM_LOCK => {
                memory.check_ram(a << 2, FH_ARG1 + 4)?;
                let handle = self.open_lock(unit, b, memory)?;
                Ok(memory.set_longs(a << 2, FH_ARG1, &[handle]).map(done)?)
            }
            ACTION_READ if a == CONSOLE => self.console.read(b, c, memory),
            ACTION_WRITE if a == CONSOLE => self.console.write(b, c, memory),
            ACTION_END if a == CONSOLE => Ok(DOSTRUE),
            ACTION_SEEK | ACTION_SET_FILE_SIZE | ACTION_EXAMINE_FH if a == CONSOLE => {
                Err(DosError::ActionNotKnown)
            }
            // A read of the console never keeps the Amiga waiting, since its time stands still.
            ACTION_WAIT_CHAR | ACTION_SCREEN_MODE if unit == 0 => Ok(DOSTRUE),
            ACTION_READ => self.read([a, b, c], memory),
            ACTION_WRITE => self.write([a, b, c], memory),
            ACTION_SEEK => self.seek([a, b, c]),
            ACTION_SET_FILE_SIZE => self.set_size([a, b, c]),
            ACTION_END => self.close(a).map(done),

            ACTION_LOCATE_OBJECT => {
                let (spot, _) = self.existing(unit, a, b, memory)?;
                self.lock(spot, c == EXCLUSIVE_LOCK, memory)
            }
            ACTION_FREE_LOCK if a == 0 => Ok(DOSTRUE),
            ACTION_FREE_LOCK => self.unlock(a, memory).map(|_| DOSTRUE),
            ACTION_COPY_DIR | ACTION_COPY_DIR_FH | ACTION_PARENT | ACTION_PARENT_FH => {
                let spot = match action {
                    ACTION_COPY_DIR | ACTION_PARENT => self.locked(unit, a)?,
                    _ => self.handle(a)?.claim.spot.clone(),
                };
                let is_copy = matches!(action, ACTION_COPY_DIR | ACTION_COPY_DIR_FH);
                let spot = if is_copy { Some(spot) } else { spot.parent() };
                spot.map_or(Ok(0), |spot| self.lock(spot, false, memory))
            }
            ACTION_SAME_LOCK => {
                Ok(if self.locked(unit, a)? == self.locked(unit, b)? { DOSTRUE } else { 0 })
            }
            ACTION_CHANGE_MODE => self.change_mode([a, b, c], memory).map(done),

            ACTION_EXAMINE_OBJECT => {
                let spot = self.locked(unit, a)?;
                let object = self.object(&spot)?;
                self.describe(&spot, &object, b << 2, memory).map(done)
            }
            ACTION_EXAMINE_FH => {
                let (spot, _, object) = self.opened(a)?;
                self.describe(&spot, &object, b << 2, memory).map(done)
            }
            ACTION_EXAMINE_NEXT => {
                self.examine_next(&self.locked(unit, a)?, b << 2, memory).map(done)
            }

            ACTION_CREATE_DIR => {
                let (spot, None) = self.named(unit, a, b, memory)? else {
                    return Err(DosError::ObjectExists);
                };
                self.volume(spot.unit).make_drawer(&spot.path)?;
                self.announce_change(&spot);
                self.lock(spot, true, memory)
            }
            ACTION_DELETE_OBJECT => {
                let (spot, object) = self.existing(unit, a, b, memory)?;
                self.delete(spot, &object).map(done)
            }
            ACTION_RENAME_OBJECT => self.rename(packet, memory).map(done),
            ACTION_SET_PROTECT | ACTION_SET_COMMENT | ACTION_SET_DATE => {
                let (spot, mut object) = self.existing(unit, b, c, memory)?;
                amend(&mut object.attributes, action, d, memory)?;
                spot.parent().ok_or(DosError::ObjectWrongType)?;
                self.volume(spot.unit).set_attributes(&spot.path, object)?;
                self.announce_change(&spot);
                Ok(DOSTRUE)
            }
            ACTION_ADD_NOTIFY => self.add_watch(unit, a, memory).map(done),
            ACTION_REMOVE_NOTIFY => {
                self.remove_watch(a);
                Ok(DOSTRUE)
            }

            ACTION_CURRENT_VOLUME => Ok(self.mounted(unit).node >> 2),
            // Programs ask their console this to find its window, and the host's has none.
            ACTION_DISK_INFO if unit == 0 && self.console.is_in_use => {
                Ok(memory.set_longs(a << 2, 0, &[0, 0, 0, 0, 0, 0, ID_CON, 0, 0]).map(done)?)
            }
            ACTION_DISK_INFO => self.describe_disk(unit, a << 2, memory).map(done),
            ACTION_INFO => self.describe_disk(self.locked(unit, a)?.unit, b << 2, memory).map(done),
            ACTION_FLUSH => {
                self.volume(unit).settle(true);
                Ok(DOSTRUE)
            }
            ACTION_IS_FILESYSTEM | ACTION_MORE_CACHE => Ok(DOSTRUE),
            _ => Err(DosError::ActionNotKnown),
        }
    }

    /// Where a lock and a BSTR lead.
    fn named(
        &mut self,
        unit: usize,
        lock: u32,
        name: u32,
        memory: &GuestMemory,
    ) -> Result<(UnitPath, Option<Object>)> {
        let path = bstr(name, memory)?;
        log::trace!("following {path:?}");
        self.follow(self.locked(unit, lock)?, &path)
    }

    fn existing(
        &mut self,
        unit: usize,
        lock: u32,
        name: u32,
        memory: &GuestMemory,
    ) -> Result<(UnitPath, Object)> {
        let (spot, object) = self.named(unit, lock, name, memory)?;
        Ok((spot, object.ok_or(DosError::ObjectNotFound)?))
    }

    fn find(&mut self, packet: &Packet, memory: &mut GuestMemory) -> Result<()> {
        let &Packet { unit, action, args: [file, lock, name, _], task } = packet;
        memory.check_ram(file << 2, FH_ARG1 + 4)?;
        let path = bstr(name, memory)?;
        let handle = if unit == 0 && (path == "*" || fold(&path).starts_with("CONSOLE:")) {
            // Output that is interactive is not held back until the program ends.
            let is_output = action != ACTION_FINDINPUT;
            memory.set_longs(file << 2, FH_INTERACTIVE, &[if is_output { DOSTRUE } else { 0 }])?;
            CONSOLE
        } else {
            let found = self.named(unit, lock, name, memory);
            let opened = found.and_then(|(spot, old)| self.open(action, spot, old, task));
            if opened == Err(DosError::ObjectNotFound) && self.misses.len() < MOST_MISSES {
                let from = self.locked(unit, lock)?;
                let spot = from.child(path.split_once(':').map_or(&path, |(_, rest)| rest));
                self.misses.push(format!("{}:{}", self.units[spot.unit].name, spot.path));
            }
            opened?
        };
        Ok(memory.set_longs(file << 2, FH_ARG1, &[handle])?)
    }

    /// The block's key says where a scan has got to, so that it survives any change to the drawer.
    fn examine_next(
        &mut self,
        drawer: &UnitPath,
        block: u32,
        memory: &mut GuestMemory,
    ) -> Result<()> {
        if !self.object(drawer)?.is_drawer() {
            return Err(DosError::ObjectWrongType);
        }
        let last = self.state.keys.path(memory.long(block, 0)?).map(tree::split);
        let last = last.filter(|(place, _)| *place == fold(&drawer.path));
        let after = last.map_or("", |(_, name)| name).to_owned();
        let next = self.volume(drawer.unit).next_in(&drawer.path, &after);
        let object = next.ok_or(DosError::NoMoreEntries)?;
        self.describe(&drawer.child(&object.name), &object, block, memory)
    }

    fn describe(
        &mut self,
        spot: &UnitPath,
        object: &Object,
        block: u32,
        memory: &mut GuestMemory,
    ) -> Result<()> {
        // The commands of Kickstart 1.3 give a block that ends with the comment.
        let has_owner = self.state.dos_version >= KICKSTART_2;
        memory.check_ram(block, FIB_OWNER + if has_owner { 4 } else { 0 })?;
        let name = if spot.path.is_empty() { &self.units[spot.unit].name } else { &object.name };
        let Attributes { protection, date, comment } = &object.attributes;
        for (field, text) in [(FIB_FILE_NAME, name), (FIB_COMMENT, comment)] {
            let text = tree::to_latin1(text);
            memory.write(block + field, &[&[text.len() as u8], &text[..], &[0]].concat())?;
        }
        let kind = if object.is_drawer() { ST_USERDIR } else { ST_FILE };
        let size = object.size.min(i32::MAX as u64) as u32;
        memory.set_longs(block, 0, &[self.state.keys.number(&spot.path), kind])?;
        memory.set_longs(
            block,
            FIB_PROTECTION,
            &[*protection, kind, size, size.div_ceil(BYTES_PER_BLOCK)],
        )?;
        memory.set_longs(block, FIB_DATE, &date.stamp())?;
        Ok(memory.set_longs(block, FIB_OWNER, &[0][..has_owner.into()])?)
    }

    fn describe_disk(&mut self, unit: usize, data: u32, memory: &mut GuestMemory) -> Result<()> {
        let in_use = if self.claims().any(|claim| claim.spot.unit == unit) { DOSTRUE } else { 0 };
        let node = self.mounted(unit).node >> 2;
        let fields = [
            0,
            unit as u32,
            ID_VALIDATED,
            BLOCKS,
            BLOCKS / 2,
            BYTES_PER_BLOCK,
            ID_DOS_DISK,
            node,
            in_use,
        ];
        Ok(memory.set_longs(data, 0, &fields)?)
    }

    fn delete(&mut self, spot: UnitPath, object: &Object) -> Result<()> {
        spot.parent().ok_or(DosError::ObjectInUse)?;
        self.claim(spot.clone(), true)?;
        allow(object, FIBF_DELETE, DosError::DeleteProtected)?;
        let volume = self.volume(spot.unit);
        if volume.next_in(&spot.path, "").is_some() {
            return Err(DosError::DirectoryNotEmpty);
        }
        volume.delete(&spot.path)?;
        self.announce_change(&spot);
        Ok(())
    }

    fn rename(&mut self, packet: &Packet, memory: &GuestMemory) -> Result<()> {
        let &Packet { unit, args: [lock, name, new_lock, new_name], .. } = packet;
        let (from, object) = self.existing(unit, lock, name, memory)?;
        let drawer = from.parent().ok_or(DosError::ObjectInUse)?;
        let to = match self.named(unit, new_lock, new_name, memory)? {
            (to, _) if to.unit != from.unit => return Err(DosError::RenameAcrossDevices),
            (to, _) if to == from => {
                let path = bstr(new_name, memory)?;
                let name =
                    path.rsplit(['/', ':']).next().filter(|name| fold(name) == fold(&object.name));
                drawer.child(name.unwrap_or(&object.name))
            }
            (to, _) if to.below(&from).is_some() => return Err(DosError::ObjectInUse),
            (to, None) => to,
            (to, Some(target)) => match to.child(&object.name) {
                to if target.is_drawer() && self.object(&to).is_err() => to,
                _ => return Err(DosError::ObjectExists),
            },
        };
        if self.claims().any(|claim| claim.spot == from && claim.is_exclusive) {
            return Err(DosError::ObjectInUse);
        }
        self.volume(from.unit).rename(&from.path, object, &to.path)?;
        for claim in self.claims() {
            if let Some(moved) = claim.spot.below(&from).map(|rest| to.child(rest)) {
                claim.spot = moved;
            }
        }
        self.announce_change(&from);
        self.announce_change(&to);
        Ok(())
    }
}

/// Sets the attribute that a packet is about.
fn amend(attributes: &mut Attributes, action: u32, value: u32, memory: &GuestMemory) -> Result<()> {
    match action {
        ACTION_SET_PROTECT => attributes.protection = value & 0xFF,
        ACTION_SET_COMMENT => attributes.comment = bstr(value, memory)?,
        _ => {
            let stamp = [memory.long(value, 0)?, memory.long(value, 4)?, memory.long(value, 8)?];
            attributes.date = Date::from_stamp(stamp);
        }
    }
    match attributes.comment.chars().count() {
        ..=LONGEST_COMMENT => Ok(()),
        _ => Err(DosError::CommentTooBig),
    }
}

/// The text at a BPTR, after its length.
fn bstr(pointer: u32, memory: &GuestMemory) -> Result<String> {
    let length = if pointer == 0 { 0 } else { memory.byte(pointer << 2)? };
    Ok(tree::from_latin1(&memory.bytes((pointer << 2) + 1, length.into())?))
}
