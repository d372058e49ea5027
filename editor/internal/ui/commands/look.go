package commands

import (
	"cmp"
	"slices"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// The tables here only arrange and decorate. An action that they do not name still gets its place in the menus.

// menuRank orders the menu bar. Other menus come before Window.
func menuRank(name string) int {
	order := []string{"File", "Edit", "Create", "Select", "Transform", "Prefab", "Tools", "View", "Play", "", "Window", "Help"}
	if i := slices.Index(order, name); i >= 0 {
		return i
	}
	return slices.Index(order, "")
}

// menuLayout groups the actions and submenus of each menu. A group that starts with "$" goes at the end.
var menuLayout = map[string][][]string{
	"File": {
		{"new-scene", "new-project", "open-dialog", RecentMenu, "Open Sample"},
		{"save-scene", "save-as", "save-all"},
		{"import-dialog", "export", "render", "Assets"},
		{"bake", "ship"},
		{"$", "close", "quit"},
	},
	"Edit": {
		{"undo", "redo"},
		{"cut", "copy", "paste", "paste-component"},
		{"rename-inline", "duplicate", "replace-dialog", "delete"},
		{"group", "ungroup", "parent", "Order", "Reset"},
		{"$", "preferences"},
	},
	"Window": {{"panel"}, {"tab"}, {"maximize", "Interface Scale", "reset-layout"}},
	"Help":   {{"palette", "shortcuts"}, {"welcome", "about"}},
}

// icons is keyed by script line, action or submenu.
var icons = map[string]kit.Icon{
	"new-scene": kit.IconFile, "new-project": kit.IconFolder, "open-dialog": kit.IconFolderOpen, RecentMenu: kit.IconClock,
	"save-scene": kit.IconSave, "import-dialog": kit.IconImport, "export": kit.IconExport, "close": kit.IconClose,
	"recover": kit.IconReset, "sync": kit.IconLoop, "open-sample": kit.IconScene, "Open Sample": kit.IconScene,
	"undo": kit.IconUndo, "redo": kit.IconRedo, "cut": kit.IconCut, "copy": kit.IconCopy, "paste": kit.IconPaste,
	"delete": kit.IconTrash, "rename-inline": kit.IconEdit, "group": kit.IconTree, "Reset": kit.IconReset,
	"create empty": kit.IconEmpty, "Primitive": kit.IconCube, "Light": kit.IconLight, "create camera": kit.IconCamera,
	"create cube": kit.IconCube, "create sphere": kit.IconSphere, "create plane": kit.IconPlane,
	"create cylinder": kit.IconCylinder, "create cone": kit.IconCone, "create capsule": kit.IconCapsule,
	"create torus": kit.IconTorus, "create ramp": kit.IconRamp, "create stairs": kit.IconStairs,
	"create light": kit.IconLight, "create spot-light": kit.IconSpot, "create directional-light": kit.IconSun,
	"palette": kit.IconSearch, "shortcuts": kit.IconKeyboard, "welcome": kit.IconHome, "about": kit.IconInfo,
	"reset-layout": kit.IconTiles, "frame": kit.IconFrame, "hide": kit.IconEyeClosed, "lock": kit.IconLock,
	"show": kit.IconEye, "unlock": kit.IconUnlock, "find": kit.IconSearch, "Grid": kit.IconGrid, "Bookmarks": kit.IconBookmark,
	"look-through": kit.IconCamera, "measure": kit.IconRuler, "scatter": kit.IconBrush, "Array": kit.IconTiles,
	"preferences": kit.IconSettings, "replace-dialog": kit.IconSwap, "Views": kit.IconViews, "make-variant": kit.IconPrefab, "Spline": kit.IconSpline,
	"play": kit.IconPlay, "pause": kit.IconPause, "step": kit.IconStep, "stop": kit.IconStop, "make-prefab": kit.IconPrefab,
}

func iconOf(c *Command) kit.Icon { return cmp.Or(c.Icon, icons[c.line], icons[c.Action.Name]) }
