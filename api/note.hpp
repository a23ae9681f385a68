// What a call has to say beside its result.
#pragma once

#include <string>
#include <vector>

namespace topofront::api {

struct Note {
  enum class Level {
    status,   ///< what was done
    note,     ///< a choice that was made, or a limit of the answer
    warning,  ///< the answer may mislead
    alert,    ///< not even a quiet program should hide it
  };
  enum class Topic {
    input,   ///< how something was read
    run,     ///< how the work goes
    prices,  ///< what the catalogue is good for
    answer,
  };

  Level level;
  Topic topic;
  std::string text;
  std::string scenario = {};  ///< the name of the query that it is about

  /// As the program prints it.
  [[nodiscard]] std::string str() const;
};

using Notes = std::vector<Note>;

}  // namespace topofront::api
