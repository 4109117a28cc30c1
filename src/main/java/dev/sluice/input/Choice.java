package dev.sluice.input;

import dev.sluice.option.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the patterns say of one place on the way through a file's containers.
 *
 * @param included whether it, or a container around it, matched {@code --include}
 * @param earlier the same for each run that the table has entries from, and that came this far
 */
record Choice(Picker picker, boolean included, List<Choice> earlier) {
  static Choice of(InputFile file, Options options) {
    List<Choice> earlier = new ArrayList<>();
    for (Selection held : file.held()) {
      earlier.add(new Choice(new Picker(held), held.includes().isEmpty(), List.of()));
    }
    Picker picker = new Picker(options);
    return new Choice(picker, picker.includes(file.path()), earlier);
  }

  /** For a member of the archive at this place; empty if it is passed over. */
  Optional<Choice> member(String name, String pathThroughArchives) {
    if (picker.passesOverEntry(name)) {
      return Optional.empty();
    }
    List<Choice> within = new ArrayList<>();
    for (Choice choice : earlier) {
      choice.member(name, pathThroughArchives).ifPresent(within::add);
    }
    return Optional.of(
        new Choice(picker, included || picker.includes(pathThroughArchives), within));
  }

  boolean isToBeRead() {
    return included && earlier.stream().noneMatch(Choice::included);
  }
}
