package gameview

// Resume goes on from the view of the same scene before it was reloaded, with no opening shot.
func (v *View) Resume(former *View) {
	v.rig = former.rig
	v.rig.at = 0
	v.SkipOpeningShot()
}
