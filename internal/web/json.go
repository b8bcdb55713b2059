package web

import (
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"strings"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
)

// answer makes a handler that sends a result, or an error, as JSON.
func answer[T any](handle func(r *http.Request) (T, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		result, err := handle(r)
		if err != nil {
			fail(w, err)
			return
		}
		send(w, http.StatusOK, result)
	})
}

func send(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // Only a page that has gone makes it fail.
}

// A failure is the answer to a request that went wrong.
type failure struct {
	Errors []string `json:"errors"`
	// Remedies has the remedy of each error, in the same order.
	Remedies []remedy.Remedy `json:"remedies"`
}

func failureOf(err error) (f failure) {
	for _, single := range fault.Split(err) {
		f.Errors = append(f.Errors, explain(single))
		f.Remedies = append(f.Remedies, remedy.Of(single))
	}
	return f
}

// explain is how the page is told of a single error: in plain words, with its remedy.
func explain(err error) string {
	message := fault.Plain(err)
	if failed, ok := errors.AsType[*http.MaxBytesError](err); ok {
		message = strings.Replace(message, failed.Error(), "this is larger than the workbench takes", 1)
	}
	return wording.Say(message, remedy.Of(err))
}

// fail sends err with the status that fits it.
func fail(w http.ResponseWriter, err error) {
	status := http.StatusUnprocessableEntity
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		status = http.StatusRequestEntityTooLarge
	} else if _, ok := errors.AsType[task.UsageError](err); ok {
		status = http.StatusBadRequest
	} else if errors.Is(err, fs.ErrNotExist) {
		status = http.StatusNotFound
	}
	send(w, status, failureOf(err))
}

// body decodes a request's JSON.
func body[T any](r *http.Request) (value T, err error) {
	err = json.NewDecoder(http.MaxBytesReader(nil, r.Body, limits.Request)).Decode(&value)
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	if err != nil && !tooLarge {
		err = task.Usagef("the request is not the JSON that this route takes: %w", err)
	}
	return value, err
}
