package app

import "errors"

type editCommand struct {
	Path string `arg:"" optional:"" help:"A scene, a project folder or a model."`
}

func (c *editCommand) Run(*invocation) error { return errors.New("this build has no window") }
