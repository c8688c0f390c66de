//! `intuition.library`'s structures.

// In IntuitionBase.
pub const VIEW_LORD: u32 = 34;
pub const ACTIVE_WINDOW: u32 = 52;
pub const FIRST_SCREEN: u32 = 60;

// In a Screen.
pub const FIRST_WINDOW: u32 = 4;
pub const LEFT_EDGE: u32 = 8;
pub const TOP_EDGE: u32 = 10;
pub const WIDTH: u32 = 12;
pub const HEIGHT: u32 = 14;
pub const MOUSE_Y: u32 = 16;
pub const MOUSE_X: u32 = 18;
pub const SCREEN_FLAGS: u32 = 20;
pub const SCREEN_TITLE: u32 = 22;
pub const SCREEN_TYPE: u16 = 0x000F;
pub const WORKBENCH: u16 = 1;
// In the ViewPort that is part of it.
pub const D_WIDTH: u32 = 68;
pub const D_HEIGHT: u32 = 70;
pub const VIEW_MODES: u32 = 76;

/// The tag that chooses a screen's mode.
pub const SA_DISPLAY_ID: u32 = 0x8000_0032;

// In a Window.
/// Here, and in a Gadget, come its left and top edges, its width and its height.
pub const BOX: u32 = 4;
pub const WINDOW_WIDTH: u32 = 8;
/// The high word of its flags, and a bit of that.
pub const WINDOW_FLAGS: u32 = 24;
pub const RMBTRAP: u16 = 1;
pub const MENU_STRIP: u32 = 28;
pub const TITLE: u32 = 32;
pub const FIRST_REQUEST: u32 = 36;
pub const BORDER_LEFT: u32 = 54;
pub const FIRST_GADGET: u32 = 62;
pub const USER_PORT: u32 = 86;
/// In the low word of its flags.
pub const GIMMEZEROZERO: u16 = 0x400;

// In a Requester.
pub const REQ_GADGET: u32 = 16;

// In a Gadget.
pub const GADGET_FLAGS: u32 = 12;
pub const GADGET_TYPE: u32 = 16;
pub const GADGET_TEXT: u32 = 26;
pub const SPECIAL_INFO: u32 = 34;
pub const GADGET_ID: u32 = 38;
pub const GFLG_RELBOTTOM: u16 = 8;
pub const GFLG_RELRIGHT: u16 = 0x10;
pub const GFLG_RELWIDTH: u16 = 0x20;
pub const GFLG_RELHEIGHT: u16 = 0x40;
pub const GFLG_SELECTED: u16 = 0x80;
pub const GFLG_DISABLED: u16 = 0x100;
pub const GFLG_LABELSTRING: u16 = 0x1000;
pub const GFLG_LABELIMAGE: u16 = 0x2000;
pub const GTYP_GZZGADGET: u16 = 0x2000;

// In both a Menu and a MenuItem.
pub const MENU_FLAGS: u32 = 12;
// In a Menu.
pub const MENU_NAME: u32 = 14;
pub const FIRST_ITEM: u32 = 18;
pub const MENU_ENABLED: u16 = 1;
// In a MenuItem.
pub const ITEM_FILL: u32 = 18;
pub const SUB_ITEM: u32 = 28;
pub const ITEM_TEXT: u16 = 2;
pub const ITEM_ENABLED: u16 = 0x10;
pub const CHECKED: u16 = 0x100;
pub const HIGHITEM: u16 = 0x2000;

// In an IntuiText.
pub const I_TEXT: u32 = 12;
