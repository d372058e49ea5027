package editor

// AdoptStrays gives prefab members the children that the file adds to them, when
// their source could not be read at first and has been mended since.
func (d *Document) AdoptStrays() {
	if d.text != nil {
		d.text.AdoptStrays()
	}
}
