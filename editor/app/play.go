package app

import (
	"path/filepath"

	"github.com/diorama-editor/diorama/internal/base/platform"
	"github.com/diorama-editor/diorama/player"
)

type playCommand struct {
	Path     string          `arg:"" optional:"" default:"." help:"A scene, a project folder or a baked zip."`
	Settings player.Settings `embed:""`
}

func (c *playCommand) Run(in *invocation) error {
	in.unheard = platform.LeaveOwnConsole()
	options := in.options.game()
	c.Settings.GPU = in.flags.GPU
	options.Path, options.Files, options.Settings = c.Path, nil, c.Settings.Or(options.Settings)
	if options.Scene = c.Settings.Scene; options.Importers == nil {
		options.Importers = assetOptions(forReading).Importers
	}
	if absolute, err := filepath.Abs(c.Path); err == nil && options.Title == "" {
		options.Title = filepath.Base(absolute) + " - Diorama"
	}
	return player.Run(options)
}

// game is what `diorama play` and a shipped copy of this program run.
func (o *Options) game() player.Options {
	game := o.Player
	if game.Components == nil {
		game.Components = o.Components
	}
	if game.Systems == nil {
		game.Systems = o.Systems
	}
	return game
}
