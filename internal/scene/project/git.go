package project

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

const driverName = "diorama"

// InstallMergeDriver tells git to merge scenes with program: in the repository that holds dir, or
// when global in all of the user's repositories. It returns the command that git will run.
func InstallMergeDriver(dir, program string, global bool) (string, error) {
	scope := "--local"
	if global {
		scope = "--global"
	} else if _, err := git(dir, "rev-parse", "--git-dir"); err != nil {
		return "", fmt.Errorf("%w; run this inside a git repository, or with --global", err)
	}
	// Git passes the line to a shell, after expanding % and quoting the paths.
	quoted := "'" + strings.NewReplacer("'", `'\''`, "%", "%%").Replace(filepath.ToSlash(program)) + "'"
	command := quoted + " merge --path=%P -- %O %A %B"
	for _, setting := range [][2]string{{"name", "Diorama scene merge"}, {"driver", command}} {
		if _, err := git(dir, "config", scope, "merge."+driverName+"."+setting[0], setting[1]); err != nil {
			return "", err
		}
	}
	if global {
		return command, nil
	}
	if answer, err := git(dir, "check-attr", "merge", "--", MainScene); err == nil && strings.HasSuffix(answer, ": "+driverName) {
		return command, nil
	}
	return command, WriteAttributes(dir)
}

func git(dir string, args ...string) (string, error) {
	var complaint bytes.Buffer
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Stderr = dir, &complaint
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("git is not installed")
	} else if err != nil && complaint.Len() > 0 {
		return "", fmt.Errorf("git %s: %s", args[0], strings.TrimSpace(complaint.String()))
	}
	return strings.TrimSpace(string(out)), err
}
