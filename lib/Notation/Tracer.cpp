//===- Tracer.cpp - Records a running formula as a graph ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Notation/Tracer.h"

#include <cassert>

using namespace ulpine;

static thread_local Tracer *innermost = nullptr;

Tracer::Tracer(Precision precision) : precision(precision), outer(innermost) {
  innermost = this;
}

Tracer::~Tracer() { innermost = outer; }

Tracer &Tracer::current() {
  assert(innermost && "the notation needs a live Tracer");
  return *innermost;
}

NodeId Tracer::addInput(Type type) {
  graph.inputs.push_back(type);
  return add(
      {.op = Op::Input, .type = type, .payload = graph.inputs.size() - 1});
}

NodeId Tracer::addConstant(Type type, uint64_t bits) {
  return add({.op = Op::Constant,
              .type = type,
              .payload = bits & lowBits(bitWidth(type))});
}

NodeId Tracer::add(const Node &node) {
  if (node.op == Op::Bitcast) {
    Node source = graph.nodes[node.operands[0]];
    if (source.op == Op::Bitcast)
      return source.operands[0];
    if (source.op == Op::Constant)
      return addConstant(node.type, source.payload);
  }
  auto [entry, isNew] = known.try_emplace(node, graph.nodes.size());
  if (isNew)
    graph.nodes.push_back(node);
  return entry->second;
}

std::vector<NodeId> Tracer::addGraph(const Graph &callee,
                                     std::span<const NodeId> operands) {
  unsigned firstGroup = groups;
  std::vector<NodeId> renamed;
  for (Node node : callee.nodes) {
    for (NodeId &operand : node.operands)
      if (operand != kNoNode)
        operand = renamed[operand];
    if (node.op == Op::Lookup)
      node.payload += graph.tables.size();
    if (node.op == Op::Rare) {
      RareGroup group = RareGroup::unpack(node.payload);
      group.number += firstGroup;
      groups = std::max(groups, group.number + 1);
      node.payload = group.pack();
    }
    renamed.push_back(node.op == Op::Input ? operands[node.payload]
                                           : add(node));
  }
  graph.tables.insert(graph.tables.end(), callee.tables.begin(),
                      callee.tables.end());
  std::vector<NodeId> results = callee.results;
  for (NodeId &result : results)
    result = renamed[result];
  return results;
}

uint64_t Tracer::addTable(std::vector<uint64_t> entries) {
  graph.tables.push_back(std::move(entries));
  return graph.tables.size() - 1;
}

Graph Tracer::finish(std::span<const NodeId> results) const {
  Graph live{graph.inputs, {}, {}, graph.tables};
  std::vector<NodeId> renamed(graph.nodes.size(), kNoNode);
  std::function<NodeId(NodeId)> visit = [&](NodeId id) {
    if (id == kNoNode)
      return id;
    if (renamed[id] == kNoNode) {
      Node node = graph.nodes[id];
      for (NodeId &operand : node.operands)
        operand = visit(operand);
      renamed[id] = live.nodes.size();
      live.nodes.push_back(node);
    }
    return renamed[id];
  };
  for (NodeId result : results)
    live.results.push_back(visit(result));
  return live;
}

Graph ulpine::rewrite(const Graph &graph,
                      const std::function<NodeId(const Node &)> &replace) {
  Tracer tracer;
  tracer.graph.inputs = graph.inputs;
  tracer.graph.tables = graph.tables;
  std::vector<NodeId> renamed;
  for (Node node : graph.nodes) {
    for (NodeId &operand : node.operands)
      if (operand != kNoNode)
        operand = renamed[operand];
    NodeId replacement = replace(node);
    renamed.push_back(replacement == kNoNode ? tracer.add(node) : replacement);
  }
  std::vector<NodeId> results = graph.results;
  for (NodeId &result : results)
    result = renamed[result];
  return tracer.finish(results);
}
