#include "launches/print_log.h"

#include "icd/user_events.h"
#include "model/print_format.h"

#include <bit>
#include <cstdio>
#include <span>

namespace clmend {
namespace {

constexpr size_t logWords = size_t{1} << 17;

struct Printout {
  std::vector<cl_ulong> words;
  std::vector<std::string> texts;

  const std::string& textAt(cl_ulong number) const { return texts.at(number); }
  void printLane(const PrintFormat::Conversion& conversion, cl_ulong word) const;
  void print() const;
};

void Printout::printLane(const PrintFormat::Conversion& conversion, cl_ulong word) const {
  const auto show = [&](std::string_view length, auto value) {
    std::printf(("%" + conversion.style + std::string(length) + conversion.letter).c_str(), value);
  };
  if (conversion.isFloating())
    show("", word >> 32 == UINT32_MAX ? double{std::bit_cast<float>(static_cast<cl_uint>(word))}
                                      : std::bit_cast<double>(word));
  else if (conversion.letter == 's')
    show("", textAt(word).c_str());
  else if (conversion.letter == 'p')
    show("", std::bit_cast<void*>(static_cast<uintptr_t>(word)));
  else if (conversion.length == "l" && conversion.letter != 'c')
    show("ll", static_cast<unsigned long long>(word));
  else
    show(conversion.length == "hl" || conversion.letter == 'c' ? "" : conversion.length,
         static_cast<cl_uint>(word));
}

void Printout::print() const {
  const size_t wanted = static_cast<cl_uint>(words[0]);
  for (size_t next = 1; next <= std::min(wanted, logWords) && words[next] != 0;) {
    const PrintFormat format =
        PrintFormat::parse(textAt(words[next++] - 1)).value_or(PrintFormat());
    for (const PrintFormat::Conversion& conversion : format.conversions)
      for (unsigned lane = 0; lane < conversion.lanes; ++lane) {
        std::fputs(lane == 0 ? conversion.before.c_str() : ",", stdout);
        printLane(conversion, words.at(next++));
      }
    std::fputs(format.ending.c_str(), stdout);
  }
  std::fflush(stdout);
  if (wanted >= logWords)
    report("warning: a launch has filled printf's buffer of 1 MiB, and any more output is lost");
}

void printOnCompletion(cl_event, cl_int status, void* data) {
  const std::unique_ptr<const Printout> printout(static_cast<Printout*>(data));
  if (status == CL_COMPLETE)
    guarded([&] { printout->print(); });
}

} // namespace

PrintLog::PrintLog(Command& command)
    : words_(logWords + 1),
      buffer_(command.keep(
          Owned<cl_mem>(create(driver().clCreateBuffer, command.context(), CL_MEM_COPY_HOST_PTR,
                               std::span(words_).size_bytes(), words_.data())))) {}

void PrintLog::print(Command& command, const std::vector<std::string>& texts) {
  auto printout = std::make_unique<Printout>(std::move(words_), texts);
  const bool waits = !hasOpenUserEvent(command.context());
  cl_event read = nullptr;
  command.step([&](cl_command_queue queue, cl_uint count, const cl_event* list, cl_event* step) {
    check(driver().clEnqueueReadBuffer(queue, buffer_, CL_FALSE, 0,
                                       std::span(printout->words).size_bytes(),
                                       printout->words.data(), count, list, step));
    read = *step;
    return CL_SUCCESS;
  });
  if (waits)
    printOnCompletion(read, driver().clWaitForEvents(1, &read), printout.release());
  else
    check(driver().clSetEventCallback(read, CL_COMPLETE, printOnCompletion, printout.release()));
}

} // namespace clmend
