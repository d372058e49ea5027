package sim

import (
	"io"

	"github.com/diorama-editor/diorama/assets"
)

// WriteModel is the exporter's. That depends on this package, so TestMain hands it in from outside.
var WriteModel func(io.Writer, *assets.Model) error
