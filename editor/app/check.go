package app

import (
	"errors"
	"fmt"

	"github.com/diorama-editor/diorama/editor/internal/projectcheck"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

type checkCommand struct {
	Paths  []string `arg:"" name:"path" help:"Scenes, materials, .meta files, or folders to search for them."`
	Strict bool     `help:"Count warnings, such as unknown components, as problems."`
}

func (c *checkCommand) Run(in *invocation) error {
	registry, err := in.newRegistry()
	if err != nil {
		return err
	}
	problems := 0
	checker := projectcheck.Checker{Registry: registry, Assets: assetOptions(forReading), Report: func(err error, warning bool) {
		if problem, located := errors.AsType[scenefile.Problem](err); located && warning {
			problem.Message = "warning: " + problem.Message
			err = problem
		}
		if warning && !c.Strict {
			fmt.Fprintln(in.stderr, err)
			return
		}
		problems++
		fmt.Fprintln(in.stdout, err)
	}}
	defer checker.Close()
	for _, path := range c.Paths {
		checker.Check(path)
	}
	if problems > 0 {
		return errReported
	}
	return nil
}
