package commands

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// menu is a command, or a named list of menus.
type menu struct {
	command *Command
	name    string
	items   []*menu
}

// key is what the layout and the icons know the item by.
func (m *menu) key() string {
	if m.command != nil {
		return m.command.Action.Name
	}
	return m.name
}

// groupOf places an item in its menu: its group, between separators, and its place in that.
// Items that the layout does not name come in a group of their own, before any group that starts with "$".
func groupOf(path string, item *menu) (group, place int) {
	groups := menuLayout[path]
	for i, names := range groups {
		if place := slices.Index(names, item.key()); place >= 0 {
			if names[0] == "$" {
				i += len(groups)
			}
			return i, place
		}
	}
	return len(groups), 0
}

func buildMenus(commands []*Command) []*menu {
	root := &menu{}
	for _, c := range commands {
		if c.Menu == "" {
			continue
		}
		parent := root
		for name := range strings.SplitSeq(c.Menu, "/") {
			parent = parent.child(name)
		}
		parent.items = append(parent.items, &menu{command: c})
	}
	root.child("File").child(RecentMenu)
	slices.SortStableFunc(root.items, func(a, b *menu) int { return menuRank(a.name) - menuRank(b.name) })
	for _, top := range root.items {
		slices.SortStableFunc(top.items, func(a, b *menu) int {
			groupA, placeA := groupOf(top.name, a)
			groupB, placeB := groupOf(top.name, b)
			return cmp.Or(groupA-groupB, placeA-placeB)
		})
	}
	return root.items
}

func (m *menu) child(name string) *menu {
	for _, item := range m.items {
		if item.name == name {
			return item
		}
	}
	m.items = append(m.items, &menu{name: name})
	return m.items[len(m.items)-1]
}

// RecentMenu is the submenu of File that the caller of DrawMenus fills.
const RecentMenu = "Open Recent"

// DrawMenus fills a menu bar.
func (s *Set) DrawMenus(drawRecent func()) {
	for _, top := range s.menus {
		if kit.BeginMenu(0, top.name) {
			s.drawItems(top, drawRecent)
			kit.EndMenu()
		}
	}
}

// HasMenu reports whether the menu bar has a menu of that name.
func (s *Set) HasMenu(name string) bool {
	return slices.ContainsFunc(s.menus, func(m *menu) bool { return m.name == name })
}

// DrawMenu adds the items of one of the menu bar's menus to the current menu or popup.
func (s *Set) DrawMenu(name string) {
	if i := slices.IndexFunc(s.menus, func(m *menu) bool { return m.name == name }); i >= 0 {
		s.drawItems(s.menus[i], nil)
	}
}

func (s *Set) drawItems(m *menu, drawRecent func()) {
	previous := 0
	for i, item := range m.items {
		group, _ := groupOf(m.name, item)
		if i > 0 && group != previous {
			imgui.Separator()
		}
		previous = group
		if item.command != nil {
			s.drawItem(item.command)
		} else if kit.BeginMenu(cmp.Or(icons[item.name], kit.IconBlank), item.name) {
			if item.name == RecentMenu && drawRecent != nil {
				drawRecent()
			}
			s.drawItems(item, drawRecent)
			kit.EndMenu()
		}
	}
}

// DrawItems adds the commands with these script lines to the current menu or popup, leaving out any that do not exist.
func (s *Set) DrawItems(lines ...string) {
	for _, line := range lines {
		if c := s.Find(line); c != nil {
			s.drawItem(c)
		}
	}
}

func (s *Set) drawItem(c *Command) {
	icon := cmp.Or(iconOf(c), kit.IconBlank)
	if c.Checked != nil {
		if icon = kit.IconBlank; s.checked(c) {
			icon = kit.IconCheck
		}
	}
	imgui.PushIDStr(c.line)
	if imgui.MenuItemBoolV(icon.Label(kit.Label(s.menuTitle(c))), c.Shortcut(), false, s.Enabled(c)) {
		s.Run(c)
	}
	imgui.PopID()
}

// menuTitle names the step that Undo or Redo would act on, and drops words that the menu's own name says.
func (s *Set) menuTitle(c *Command) string {
	if d := s.editor.Active(); d != nil {
		h := d.History()
		if step, ok := map[string]int{"undo": h.Position() - 1, "redo": h.Position()}[c.line]; ok && step >= 0 && step < h.Len() {
			return kit.Fit(c.Title+" "+h.Name(step), kit.Px(240))
		}
	}
	if top, _, _ := strings.Cut(c.Menu, "/"); top == "Create" {
		return strings.TrimPrefix(c.Title, "Create ")
	}
	return c.Title
}

// Button is a toolbar button for the command with that script line, if there is one.
func (s *Set) Button(line string) {
	c := s.Find(line)
	if c == nil {
		return
	}
	tooltip := s.menuTitle(c)
	if len(c.Chords) > 0 {
		tooltip += "   " + c.Shortcut()
	}
	imgui.BeginDisabledV(!s.Enabled(c))
	if kit.IconToggle(iconOf(c), tooltip, s.checked(c)) {
		s.Run(c)
	}
	imgui.EndDisabled()
}
