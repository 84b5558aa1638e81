// As much of JSON as the arena's lines need, so that there is nothing to install.

#pragma once

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

struct Json {
  std::string text;         // Of a string.
  double number = 0;        // Of a number. True is 1, and false is 0.
  bool is_null = false;
  std::vector<Json> items;  // Of a list or an object.
  std::string key;          // Of an item in an object.

  const Json& operator[](const std::string& wanted) const {
    for (const Json& item : items) {
      if (item.key == wanted) return item;
    }
    throw std::out_of_range("there is no key " + wanted);
  }

  static Json Parse(const std::string& line) {
    size_t at = 0;
    return Read(line, at);
  }

 private:
  // Moves `at` to the next value or closing bracket.
  static char Peek(const std::string& line, size_t& at) {
    at = line.find_first_not_of(" ,:", at);
    return line.at(at);
  }

  static Json Read(const std::string& line, size_t& at) {
    Json value;
    const char first = Peek(line, at);
    if (first == '{' || first == '[') {
      for (++at; Peek(line, at) != (first == '{' ? '}' : ']');) {
        const std::string name = first == '{' ? Read(line, at).text : "";
        value.items.push_back(Read(line, at));
        value.items.back().key = name;
      }
      ++at;
    } else if (first == '"') {
      for (++at; line.at(at) != '"'; ++at) value.text += line.at(line[at] == '\\' ? ++at : at);
      ++at;
    } else {
      value.is_null = first == 'n';
      value.number = first == 't' ? 1 : std::atof(line.c_str() + at);
      at = line.find_first_of(",]}", at + 1);
    }
    return value;
  }
};
