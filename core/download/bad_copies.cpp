#include "download/bad_copies.h"

#include "download/file_hash.h"
#include "packaging/wheel_file.h"

namespace torchsetup {

void BadCopies::blame(const QString& source, const Task& task) const {
    task.notify(
        {"bad-source", Note::Level::Warning, Text::tr("%1 delivered a damaged copy of %2.").arg(source, file_.name)});
}

void BadCopies::noteMixed(const PartialFile& partial, const QString& keptOrigin, const Task& task) {
    for (const ByteRanges::Span& span : partial.record().held.all()) {
        if (span.origin != keptOrigin && !span.origin.isEmpty()) {
            parts_.emplace_back(span, sha256OfFile(partial.path(), task, span.range).value_or(QString()));
        }
    }
}

void BadCopies::blameByComparing(const PartialFile& rightFile, const Task& task) const {
    for (const Mirror& mirror : file_.mirrors) {
        const auto differs = [&](const auto& part) {
            return part.first.origin == addressOf(mirror) &&
                   sha256OfFile(rightFile.path(), task, part.first.range).value_or(part.second) != part.second;
        };
        if (std::ranges::any_of(parts_, differs)) {
            blame(mirror.name, task);
        }
    }
}

void BadCopies::noteWhole(const PartialFile& partial, const Mirror& mirror, const QString& sha256, const Task& task) {
    sources_ << mirror.name;
    sha256_ = sha256;
    blame(mirror.name, task);
    if (QFile wheel(partial.path()); !file_.sha256.isEmpty() && wheel.open(QIODevice::ReadOnly) &&
                                     isValidWheel(partial.path(), file_.name, task).value_or(false)) {
        tailRange_ = {std::max<qint64>(wheel.size() - wheelTailBytes, 0), wheel.size()};
        tail_ = wheel.seek(tailRange_.begin) ? wheel.readAll() : QByteArray();
    }
}

bool BadCopies::hasSameWheel(const Mirror& mirror, const Task& task) {
    if (tail_.isEmpty()) {
        return false;
    }
    if (const Reply reply = httpGet(mirror.url, task, tailRange_);
        reply.head.fileSize != tailRange_.end || reply.body != tail_) {
        return false;
    }
    sources_ << mirror.name;
    sourcesAgree_ = true;
    return true;
}

Failed BadCopies::failure() const {
    const QString sources = sources_.join(", ");
    const QString detail = file_.sha256.isEmpty() ? QString() : "expected " + file_.sha256 + ", got " + sha256_;
    if (sourcesAgree_) {
        return suggesting(
            fail("download-corrupt",
                 Text::tr("%1 all have the same %2, and its SHA-256 is not the expected one. Its makers may "
                          "have replaced the file.")
                     .arg(sources, file_.name),
                 Text::tr("Update Torch Setup, or choose another version."), detail),
            {Text::tr("Give the address of a source that you trust, whose own hash then counts."), "source"});
    }
    return fail("download-corrupt",
                (file_.sha256.isEmpty() ? Text::tr("%1 from %2 is damaged: the file is incomplete.")
                                        : Text::tr("%1 from %2 is damaged: its SHA-256 is wrong."))
                    .arg(file_.name, sources),
                Text::tr("Choose another source, or try again later."), detail);
}

} // namespace torchsetup
