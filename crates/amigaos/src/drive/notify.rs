//! Notification: telling a task that a file, or something in a drawer, has changed.

use lorraine_guest::interface::{ORDER_PUT_MESSAGE, ORDER_SIGNAL};
use lorraine_hardware::GuestMemory;
use lorraine_media::tree::fold;

use super::state::{Order, UnitPath, Watch};
use super::units::Drive;
use crate::dos_error::Result;
use crate::memory::text_at;
use crate::structures::dos::*;

impl Drive {
    pub(super) fn add_watch(
        &mut self,
        unit: usize,
        request: u32,
        memory: &mut GuestMemory,
    ) -> Result<()> {
        let name = text_at(memory, memory.long(request, NR_FULL_NAME)?)?;
        let path = fold(name.split_once(':').map_or(&*name, |(_, path)| path).trim_matches('/'));
        memory.set_longs(request, NR_MSG_COUNT, &[0])?;
        memory.set_longs(request, NR_HANDLER, &[self.mounted(unit).port])?;
        if memory.long(request, NR_FLAGS)? & NRF_NOTIFY_INITIAL != 0
            && self.volume(unit).find(&path).is_some()
        {
            self.state.orders.push_back(Order::Notify { request });
        }
        self.state.watches.requests.insert(request, Watch { unit, path, is_deferred: false });
        Ok(())
    }

    pub(super) fn remove_watch(&mut self, request: u32) {
        let watches = &mut self.state.watches;
        watches.requests.remove(&request);
        // The request's memory may be used for another before its messages are back.
        watches.sent.values_mut().filter(|sent| **sent == request).for_each(|sent| *sent = 0);
    }

    /// Notifies those who watch this, or the drawer that it is in.
    pub(super) fn announce_change(&mut self, spot: &UnitPath) {
        let paths =
            [Some(spot.clone()), spot.parent()].map(|spot| spot.map(|spot| fold(&spot.path)));
        for (&request, watch) in &self.state.watches.requests {
            if watch.unit == spot.unit && paths.iter().flatten().any(|path| *path == watch.path) {
                self.state.orders.push_back(Order::Notify { request });
            }
        }
    }

    /// The handler's order that notifies a request, unless that has to wait.
    pub(super) fn notification(
        &mut self,
        request: u32,
        memory: &mut GuestMemory,
    ) -> Option<[u32; 3]> {
        let port = self.mounted(self.state.watches.requests.get(&request)?.unit).port;
        let [flags, target, count] =
            [NR_FLAGS, NR_TARGET, NR_MSG_COUNT].map(|at| memory.long(request, at).ok());
        let (flags, target, count) = (flags?, target?, count?);
        if flags & NRF_SEND_MESSAGE == 0 {
            let signal = memory.long(request, NR_SIGNAL_NUM).ok()? >> 24;
            return (flags & NRF_SEND_SIGNAL != 0).then_some([
                ORDER_SIGNAL,
                target,
                1 << (signal % 32),
            ]);
        } else if flags & NRF_WAIT_REPLY != 0
            && self.state.watches.sent.values().any(|&sent| sent == request)
        {
            self.state.watches.requests.get_mut(&request)?.is_deferred = true;
            return None;
        }
        let message = self.state.free_blocks.pop()?;
        let bytes = [
            &[0; 14][..],
            &port.to_be_bytes(),
            &NOTIFY_MESSAGE_SIZE.to_be_bytes(),
            &NOTIFY_CLASS.to_be_bytes(),
            &NOTIFY_CODE.to_be_bytes(),
            &request.to_be_bytes(),
        ];
        memory.write(message, &bytes.concat()).ok()?;
        memory.set_longs(request, NR_MSG_COUNT, &[count.wrapping_add(1)]).ok()?;
        self.state.watches.sent.insert(message, request);
        Some([ORDER_PUT_MESSAGE, target, message])
    }

    /// Takes a message back if it is a notification, and says whether it was.
    pub(super) fn take_reply(&mut self, message: u32, memory: &mut GuestMemory) -> bool {
        let Some(request) = self.state.watches.sent.remove(&message) else {
            return false;
        };
        self.state.free_blocks.push(message);
        if let Some(watch) = self.state.watches.requests.get_mut(&request) {
            let count = memory.long(request, NR_MSG_COUNT).unwrap_or(0);
            let _ = memory.set_longs(request, NR_MSG_COUNT, &[count.saturating_sub(1)]);
            if std::mem::take(&mut watch.is_deferred) {
                self.state.orders.push_back(Order::Notify { request });
            }
        }
        true
    }
}
