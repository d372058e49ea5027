//go:build !windows

package filedialog

import "github.com/diorama-editor/diorama/editor/internal/ui/kit"

func roots() []Place { return []Place{{kit.IconGlobe, "Computer", "/"}} }
