package filedialog

import (
	"golang.org/x/sys/windows"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// roots lists the drives without looking into them, which for one on a network can take long.
func roots() (places []Place) {
	drives, _ := windows.GetLogicalDrives() // a path can still be typed
	for letter := 'A'; letter <= 'Z'; letter++ {
		if drives>>(letter-'A')&1 == 1 {
			places = append(places, Place{kit.IconGlobe, "Drive " + string(letter), string(letter) + `:\`})
		}
	}
	return places
}
