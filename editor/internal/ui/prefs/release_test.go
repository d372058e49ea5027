package prefs

import (
	"strings"
	"testing"
)

// The files were written by the first release's own program, and never change.
func TestTheReleasesPreferencesAndLayoutAreRead(t *testing.T) {
	s := Store{ConfigDir: "testdata/release1", StateDir: "testdata/release1"}
	if p, err := s.Preferences(); err != nil || p.Scale != 1.1 {
		t.Errorf("the preferences are %+v, %v", p, err)
	}
	if layout := s.Layout(); layout.Width == 0 || !layout.Panels["Inspector"] || !strings.Contains(layout.Docking, "[Docking]") {
		t.Errorf("the layout is %+v", layout)
	}
}
