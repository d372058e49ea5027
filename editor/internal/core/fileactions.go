package core

import (
	"errors"
	"strings"
)

func fileActions() []Action {
	return []Action{{
		Name: "save", Usage: "[PATH | --force]",
		Help: "Saves the scene, first merging any change on disk. With PATH, Save As; --force replaces a file that cannot be merged.",
		Run:  runSave,
	}, {
		Name: "sync", Title: "Look for Changes on Disk", Menu: "File",
		Help: "Returns once every change on disk so far has been imported and applied.",
		Run:  func(d *Document, _ Args) (any, error) { return nil, d.Sync() },
	}, {
		Name: "reopen", Title: "Reopen Scene", Menu: "File",
		Help:    "Opens the saved scene afresh, with an empty history.",
		Enabled: func(d *Document) bool { return d.Path() != "" },
		Run:     func(d *Document, _ Args) (any, error) { return nil, d.reopen() },
	}, {
		Name: "status", Help: "Counts entities and the selection, and tells whether there are unsaved edits and the mode.",
		Run: runStatus,
	}, {
		Name: "help", Usage: "[COMMAND]", Help: "Lists the commands, or describes one.",
		Run: runHelp,
	}}
}

func runSave(d *Document, args Args) (any, error) {
	switch {
	case len(args.Words) == 0:
		return nil, d.Save()
	case len(args.Words) == 1 && args.Words[0] == "--force":
		return nil, d.Overwrite()
	case len(args.Words) == 1 && !strings.HasPrefix(args.Words[0], "--"):
		return nil, d.SaveAs(args.Words[0])
	}
	return nil, args.Usage()
}

func (d *Document) reopen() error {
	d.finishOpenEdit()
	if d.Path() == "" || d.Dirty() {
		return errors.New("save the scene before reopening it")
	}
	fresh, err := d.editor.Load(d.Path(), nil)
	if err != nil {
		return err
	}
	err = d.editor.Close(d)
	d.editor.Show(fresh)
	return err
}

// Status is the result of the status command.
type Status struct {
	Entities int    `json:"entities"`
	Selected int    `json:"selected"`
	Dirty    bool   `json:"dirty"`
	Mode     string `json:"mode"`
}

func runStatus(d *Document, _ Args) (any, error) {
	status := Status{Entities: d.World().Len(), Selected: d.Selection().Len(), Dirty: d.Dirty(), Mode: "edit"}
	if d.Playing() {
		status.Mode = "play"
	}
	return status, nil
}

func runHelp(d *Document, args Args) (any, error) {
	if err := args.Count(0, 1); err != nil {
		return nil, err
	}
	if len(args.Words) == 1 {
		action, err := d.editor.lookup(args.Words[0])
		if err != nil {
			return nil, err
		}
		return strings.TrimSpace(action.Name+" "+action.Usage) + ": " + action.Help, nil
	}
	var lines []string
	for _, action := range d.editor.actions {
		lines = append(lines, strings.TrimSpace(action.Name+" "+action.Usage))
	}
	return lines, nil
}
