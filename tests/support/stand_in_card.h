#pragma once

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <string>
#include <thread>

// The one card of a stand-in, from a variable: "NAME|DRIVER|CUDA MAJOR MINOR|CAPABILITY MAJOR MINOR|MIB|PCI ID",
// or "hang", "crash" or "error N". Without the variable there is no card.
struct StandInCard {
    std::string name;
    std::string driver;
    int cudaMajor = 0;
    int cudaMinor = 0;
    int capabilityMajor = 0;
    int capabilityMinor = 0;
    unsigned long long mebibytes = 0;
    unsigned pciId = 0;
    int error = 0;

    StandInCard(const char* variable, int noCardError) {
        const char* value = std::getenv(variable);
        const std::string text = value != nullptr ? value : "error " + std::to_string(noCardError);
        if (text == "hang") {
            std::this_thread::sleep_for(std::chrono::minutes(5));
        }
        if (text == "crash") {
            std::abort();
        }
        std::istringstream fields(text);
        if (char bar = 0; text.starts_with("error")) {
            fields >> name >> error;
        } else {
            std::getline(fields, name, '|');
            std::getline(fields, driver, '|');
            fields >> cudaMajor >> cudaMinor >> bar >> capabilityMajor >> capabilityMinor >> bar >> mebibytes >> bar >>
                std::hex >> pciId;
        }
    }

    int cudaNumber() const { return cudaMajor * 1000 + cudaMinor * 10; }
};

inline int copyText(const std::string& text, char* buffer) {
    std::memcpy(buffer, text.c_str(), text.size() + 1);
    return 0;
}

template <class T, class Value>
int answer(T* place, Value value) {
    *place = static_cast<T>(value);
    return 0;
}
