package main

import (
	"bytes"
	"errors"
	"os/exec"
	"strings"
)

// offline keeps the go command from the network, even for private modules, and from other toolchains.
var offline = []string{"GOTOOLCHAIN=local", "GOPROXY=off", "GONOPROXY=none", "GOSUMDB=off", "GOVCS=*:off"}

// goCommand runs the go command in dir, with more variables, and returns what it prints.
func (t *toolchain) goCommand(dir string, env []string, args ...string) (string, error) {
	var complaint bytes.Buffer
	command := exec.Command(t.Command, args...)
	command.Dir, command.Stderr = dir, &complaint
	command.Env = append(append(command.Environ(), offline...), env...)
	if t.Command != "go" {
		command.Env = append(command.Env, "GOROOT="+t.Variables["GOROOT"])
	}
	output, err := command.Output()
	if line, _, _ := strings.Cut(complaint.String(), "\n"); err != nil && line != "" {
		err = errors.New(line)
	}
	return strings.TrimSuffix(string(output), "\n"), err
}

// goList runs `go list -e` for the request's target, and returns its lines.
func (r *request) goList(dir string, env []string, args ...string) ([]string, error) {
	env = append([]string{"GOOS=" + r.GOOS, "GOARCH=" + r.GOARCH, "CGO_ENABLED=1"}, env...)
	output, err := r.Toolchain.goCommand(dir, env, append([]string{"list", "-e"}, args...)...)
	return strings.Split(output, "\n"), err
}
