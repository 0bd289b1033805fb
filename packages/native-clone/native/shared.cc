// Measures several trees together, to learn which of their data exists only once:
// 1. Walk each tree, and note the pieces of its files that some other file may have too.
// 2. Go through all those pieces in the order of their addresses, and add each stretch to the account of the
//    trees that have it.
#include <tuple>
#include <unordered_map>

#include "digest.h"
#include "scan.h"
#include "trees.h"

namespace {

// Where a tree's piece begins or ends.
struct Edge {
  uint64_t space, position;
  uint32_t tree;
  int32_t step;
};

// A file has the same inode and times in each Btrfs snapshot, and the volume is slow to say where its data lies.
// So the answer for a file of one piece is kept, for as many files as a very large checkout has.
class KnownPieces {
 public:
  bool find(const CloneFinder& finder, const Directory& directory, const Text& name, const Status& status,
            std::vector<Piece>& pieces) {
    const uint64_t key = digestEntry(status);
    std::unique_lock lock(mutex_);
    if (const auto known = pieces_.find(key); known != pieces_.end()) {
      pieces.push_back(known->second);
      return true;
    }
    lock.unlock();
    if (!finder.find(directory, name, status, pieces)) return false;
    lock.lock();
    if (pieces.size() == 1 && pieces_.size() < kMaxFiles) pieces_.emplace(key, pieces.front());
    return true;
  }

 private:
  static constexpr size_t kMaxFiles = 250'000;
  std::mutex mutex_;
  std::unordered_map<uint64_t, Piece> pieces_;
};

// Step 1.
void collect(const Text& path, uint32_t tree, KnownPieces& known, JointSize& result, std::vector<Edge>& edges,
             const Stop& stop) {
  std::unique_ptr<CloneFinder> finder;
  ifReachable([&] { finder = platform::cloneFinder(Directory::open(path)); });
  std::mutex mutex;
  uint64_t inPieces = 0;
  const auto visit = [&](const Directory& directory, const Text& name, const Status& status) {
    if (status.size == 0) return;
    std::vector<Piece> pieces;
    const bool isKnown = finder && known.find(*finder, directory, name, status, pieces);
    if (pieces.empty() && status.links > 1) pieces.push_back({identityOf(status), 0, status.size});
    const std::lock_guard lock(mutex);
    result.mayMissClones |= !isKnown;
    for (const Piece& piece : pieces) {
      inPieces += piece.length;
      edges.push_back({piece.space, piece.start, tree, 1});
      edges.push_back({piece.space, piece.start + piece.length, tree, -1});
    }
  };
  const TreeSize size = measureTree(path, {}, stop, visit);
  result.trees.push_back(size);
  result.holdings[{tree}] = size.bytes - std::min(inPieces, size.bytes);
}

// Step 2.
void sweep(std::vector<Edge>& edges, JointSize& result) {
  std::sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) {
    return std::tie(a.space, a.position) < std::tie(b.space, b.position);
  });
  std::map<uint32_t, int32_t> openPieces;
  std::vector<uint32_t> holders;
  uint64_t previous = 0;
  for (const Edge& edge : edges) {
    // Every piece has ended before the next space begins, so no stretch lies across two.
    if (edge.position != previous && !openPieces.empty()) {
      holders.clear();
      for (const auto& [tree, count] : openPieces) holders.push_back(tree);
      result.holdings[holders] += edge.position - previous;
    }
    previous = edge.position;
    if ((openPieces[edge.tree] += edge.step) == 0) openPieces.erase(edge.tree);
  }
}

}  // namespace

JointSize measureTogether(const std::vector<Text>& paths, const Stop& stop) {
  JointSize result;
  std::vector<Edge> edges;
  KnownPieces known;
  for (uint32_t tree = 0; tree < paths.size(); tree++) collect(paths[tree], tree, known, result, edges, stop);
  sweep(edges, result);
  return result;
}
