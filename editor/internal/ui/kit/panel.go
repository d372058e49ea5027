package kit

// Place is where a panel docks in the default layout.
type Place int

// The places of the default layout. Panels that share one become its tabs, in the order added.
const (
	Center Place = iota
	Left
	Right
	Bottom
	LeftBottom
)

// Panel is a dockable window. The shell begins and ends the window and calls
// Draw inside it, only while it is visible and a document is open.
type Panel interface {
	// Title names the panel in its tab, the Window menu and the saved layout.
	Title() string
	Place() Place
	Draw()
}

// PanelOptions are the ways in which a panel can differ from the usual.
type PanelOptions struct {
	Icon Icon
	// Bare removes the window's padding, scrollbar and wheel scrolling.
	Bare bool
	// Closed keeps the panel out of the default layout until it is shown.
	Closed bool
	// SceneKeys makes keys such as Delete and F act on the scene while the pointer is over the panel.
	SceneKeys bool
}

// Optioned is implemented by panels that have options.
type Optioned interface {
	Options() PanelOptions
}

// Ticker is implemented by panels that have work to do on every frame, visible or not.
// Tick runs before any panel is drawn, and also when no document is open.
type Ticker interface {
	Tick()
}

// Section is a part of the inspector that another package draws, for the current selection.
type Section struct {
	// Component puts the section inside that component's group, under its fields.
	// When it is empty, the section comes above all components.
	Component string
	Draw      func()
}

// Marker annotates the inspector's rows for the active entity, as prefabs do with overrides.
// An empty field stands for the component's header, and component "name" for the entity's name.
type Marker interface {
	Marked(component, field string) bool
	// Menu adds items to the row's context menu.
	Menu(component, field string)
}
