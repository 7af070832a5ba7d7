package dev.linfit.explore;

import dev.linfit.data.Note;
import dev.linfit.text.Names;
import java.util.ArrayList;
import java.util.List;

/** Notes as they are gathered. */
final class NoteList {
  private final List<Note> notes;

  NoteList(List<Note> first) {
    notes = new ArrayList<>(first);
  }

  void add(String code, String message) {
    notes.add(new Note(code, message));
  }

  /** Adds a sentence that ends in some names, if there are any. */
  void naming(String code, String opening, List<String> names) {
    if (!names.isEmpty()) {
      add(code, opening + ": " + Names.list(names) + ".");
    }
  }

  /** Gives the note on many dropped rows the advice that fits a command without a formula. */
  void adviseOnGaps(String advice) {
    String code = "many_rows_dropped";
    String opening =
        "More than 5% of the rows were dropped, so the rest may not stand for the whole. ";
    notes.replaceAll(note -> note.code().equals(code) ? new Note(code, opening + advice) : note);
  }

  List<Note> list() {
    return List.copyOf(notes);
  }
}
