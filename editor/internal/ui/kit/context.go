package kit

import "github.com/AllenDang/cimgui-go/imgui"

// Context is an ImGui context set up as the editor uses it.
type Context struct {
	context *imgui.Context
	fonts   []uintptr
}

// NewContext makes a context, themed at 100%, and makes it current.
// The fallback fonts supply the characters that the built-in ones lack.
func NewContext(fallbacks [][]byte) *Context {
	c := &Context{context: imgui.CreateContext()}
	imgui.SetCurrentContext(c.context)
	io := imgui.CurrentIO()
	io.SetIniFilename("")
	io.SetConfigFlags(imgui.ConfigFlagsDockingEnable)
	io.SetBackendFlags(imgui.BackendFlagsRendererHasTextures | imgui.BackendFlagsRendererHasVtxOffset |
		imgui.BackendFlagsHasMouseCursors)
	io.SetConfigWindowsMoveFromTitleBarOnly(true)
	io.SetConfigInputTextCursorBlink(false) // blinking would keep an idle editor drawing
	io.SetConfigDebugHighlightIdConflicts(false)
	io.SetMouseDragThreshold(4)
	c.context.SetConfigNavWindowingKeyNext(0) // Ctrl+Tab switches scenes, not panels
	c.context.SetConfigNavWindowingKeyPrev(0)
	c.fonts = loadFonts(fallbacks)
	ApplyTheme(1)
	return c
}

// Close destroys the context.
func (c *Context) Close() {
	imgui.DestroyContextV(c.context)
	for _, block := range c.fonts {
		imgui.MemFree(block)
	}
}
