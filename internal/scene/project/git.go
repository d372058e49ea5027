package project

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/internal/base/atomicfile"
	"github.com/diorama-editor/diorama/internal/base/platform"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

const driverName = "diorama"

// mergedFiles are the patterns of the files that the driver merges.
var mergedFiles = []string{"*.scene.yaml", "*.material.yaml", "*.meta", "*.tile", FileName}

// driverArguments follow the program in the line that git gives to a shell. A status above 1 means that
// the program is gone or could not run; git's own text merge then keeps their work from being dropped.
const driverArguments = ` merge --text-fallback --path=%P -- %O %A %B; status=$?; [ $status -le 1 ] && exit $status; ` +
	`git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B`

// programQuoting is for between single quotes, in a line in which git first expands %.
var programQuoting = []string{"'", `'\''`, "%", "%%"}

// InstallMergeDriver tells git to merge a project's files with program: in the repository that holds
// dir, or when global in all of the user's repositories. It returns the command that git will run.
func InstallMergeDriver(dir, program string, global bool) (string, error) {
	scope := "--local"
	if global {
		scope = "--global"
	} else if _, err := git(dir, "rev-parse", "--git-dir"); err != nil {
		return "", fmt.Errorf("%w; run this inside a git repository, or with --global", err)
	}
	command := "'" + strings.NewReplacer(programQuoting...).Replace(filepath.ToSlash(program)) + "'" + driverArguments
	for _, setting := range [][2]string{{"name", "Diorama merge"}, {"driver", command}} {
		if _, err := git(dir, "config", scope, "merge."+driverName+"."+setting[0], setting[1]); err != nil {
			return "", err
		}
	}
	if global || len(unmarkedFiles(dir)) == 0 {
		return command, nil
	}
	return command, WriteAttributes(dir)
}

// ErrNoRepository says that a folder is not in a git repository, or that there is no git.
var ErrNoRepository = errors.New("this is not a git repository")

var driverLine = regexp.MustCompile(`^'((?:[^']|'\\'')*)'( merge .*)$`)

// CheckMergeDriver says why git would not merge the project in dir by field, or returns nil.
// [InstallMergeDriver] mends every cause but [ErrNoRepository].
func CheckMergeDriver(dir string) error {
	if _, err := git(dir, "rev-parse", "--git-dir"); err != nil {
		return ErrNoRepository
	}
	command, _ := git(dir, "config", "--get", "merge."+driverName+".driver")
	if command == "" {
		return errors.New("this clone has no merge driver, so git merges scenes as plain text")
	}
	// A line of any other shape is the user's own.
	if parts := driverLine.FindStringSubmatch(command); parts != nil {
		program := strings.NewReplacer(`'\''`, "'", "%%", "%").Replace(parts[1])
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("this clone's merge driver is %s, which is no longer there", program)
		}
		if parts[2] != driverArguments {
			return errors.New("this clone's merge driver was set up by an older Diorama, and drops the other side's work if the program moves")
		}
	}
	if unmarked := unmarkedFiles(dir); len(unmarked) > 0 {
		return fmt.Errorf(".gitattributes does not send %s to the merge driver", strings.Join(unmarked, ", "))
	}
	return nil
}

// unmarkedFiles returns the patterns for which git has been told of no way to merge.
func unmarkedFiles(dir string) []string {
	return slices.DeleteFunc(slices.Clone(mergedFiles), func(pattern string) bool {
		answer, err := git(dir, "check-attr", "merge", "--", strings.Replace(pattern, "*", "main", 1))
		return err == nil && !strings.HasSuffix(answer, ": unspecified")
	})
}

// WriteAttributes makes the .gitattributes in dir send the project's files to the merge driver, and keeps its other lines.
func WriteAttributes(dir string) error {
	path := filepath.Join(dir, ".gitattributes")
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	text, missing := string(data), slices.Clone(mergedFiles)
	for line := range strings.Lines(strings.TrimPrefix(text, yamltext.BOM)) {
		if words := strings.Fields(line); strings.Contains(line, "merge") {
			missing = slices.DeleteFunc(missing, func(pattern string) bool { return pattern == words[0] })
		}
	}
	if len(missing) == 0 {
		return nil
	}
	eol := yamltext.LineBreak(text)
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += eol
	}
	if len(missing) == len(mergedFiles) {
		text += "# These files merge by field. Run `diorama install-merge-driver` once in each clone." + eol
	}
	for _, pattern := range missing {
		text += pattern + " merge=" + driverName + eol
	}
	return atomicfile.WriteFile(path, []byte(text))
}

// MergeAsText has git merge three files by lines, into ours. Conflicts get git's markers.
func MergeAsText(base, ours, theirs string) error {
	_, err := git("", "merge-file", "-L", "ours", "-L", "base", "-L", "theirs", "--", ours, base, theirs)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() > 0 && exit.ExitCode() < 128 {
		return nil // the status counts the conflicts
	}
	return err
}

func git(dir string, args ...string) (string, error) {
	var complaint bytes.Buffer
	cmd := platform.Command(context.Background(), "git", args...)
	cmd.Dir, cmd.Stderr = dir, &complaint
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("git is not installed")
	} else if err != nil && complaint.Len() > 0 {
		return "", fmt.Errorf("git %s: %s", args[0], strings.TrimSpace(complaint.String()))
	}
	return strings.TrimSpace(string(out)), err
}
