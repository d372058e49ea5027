package core

// previewGate counts the callers of AsAuthored that have not finished.
type previewGate struct{ closed int }

// ShowsPreviews reports whether the scene may show fields as a timeline has them. See [engine.World.Preview].
func (d *Document) ShowsPreviews() bool { return !d.Playing() && StateOf[previewGate](d).closed == 0 }

// AsAuthored shows the scene as it is saved, and records no keys, until resume is called. It is for
// work that reads the stores or the world matrices and keeps the result, such as copying and exporting.
func (d *Document) AsAuthored() (resume func()) {
	gate := StateOf[previewGate](d)
	gate.closed++
	d.authored.world.EndPreview()
	d.authored.world.UpdateTransforms()
	return func() { gate.closed-- }
}

// Scrubbing reports whether edits may become keys of a timeline.
func (d *Document) Scrubbing() bool {
	return d.editor.Hooks.Scrubbing != nil && d.ShowsPreviews() && d.editor.Hooks.Scrubbing(d)
}
