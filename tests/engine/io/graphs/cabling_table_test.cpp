#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/text.hpp"
#include "engine/io/graphs/link_rate.hpp"
#include "tests/support/graphs.hpp"

namespace topofront::test {

TEST_CASE("a table's ends are found by what its header means, whatever else it has") {
  const std::string bytes = GENERATE(
      as<std::string>(), "Cable ID,A end,B end\n1,s1,s2\n2,s2,s3\n3,s3,s1\n",
      "#,Rack A,Device A,Port A,Rack Z,Device Z,Port "
      "Z,Label\n1,R1,s1,1,R2,s2,1,#a\n2,R2,s2,2,R1,s3,1,b\n3,R1,s3,2,R1,s1,2,c\n",
      "Label,From,To\n#1,s1,s2\n#2,s2,s3\n#3,s3,s1\n",
      "Hall 2 "
      "cabling;;;\n;;;\nSource;;Destination;\nDevice;Port;Device;Port\ns1;1;s2;1\ns2;2;s3;1\ns3;2;s1;2\n;;;"
      "\nTotal;3;;\n",
      "ID,Label,Termination A,Termination B,Device A,Device B,Status,Type\n7,,et1,et1,s1,s2,Connected,DAC\n"
      "8,,et2,et1,s2,s3,Connected,DAC\n9,,et2,et2,s3,s1,Connected,DAC\n10,,psu,3,s1,pdu,Connected,Power\n",
      "dstPort,dstSwitch,srcPort,srcSwitch\n1,s2,1,s1\n1,s3,2,s2\n2,s1,2,s3\n",
      "hostname\tlocal port\tneighbor\tneighbor "
      "port\ns1\t1\ts2\t1\ns1\t2\ts3\t2\ns1\t3\t\t\ns2\t1\ts1\t1\ns2\t2\ts3\t1\ns3\t1\ts2\t2\n",
      "| From | To | Length |\n|---|---|---|\n| s1 | s2 | 3 m |\n| s2 | s3 | 3 m |\n| s3 | s1 | 5 m |\n",
      "Device Port Peer PeerPort\n------ ---- ---- ----\ns1 1 s2 1\ns2 2 s3 1\ns3 2 s1 2\n(3 rows)\n",
      ",,\n,Unnamed: 0,hier,dort\n,0,s1,s2\n,1,s2,s3\n,2,s3,s1\n",
      "Ger\u00E4t A,Port A,Ger\u00E4t B,Port B\ns1,1,s2,1\ns2,2,s3,1\ns3,2,s1,2\n",
      "\"from\" \"to\"\n\"1\" \"s1\" \"s2\"\n\"2\" \"s2\" \"s3\"\n\"3\" \"s3\" \"s1\"\n",
      "source,target\ns1,s2\n\nRack two\ns2,s3 # spare\nPage 1 of "
      "2\nSource,Target\n#s1,s9\ns3,s1\n\nExported by Kim, 2026-01-05\n",
      "Source,Source Switch Brand,Target,Target Switch Brand\ns1,x,s2,y\ns2,x,s3,y\ns3,x,s1,y\n",
      "From,To,From Node ID,To Node ID,Error rate\ns1,s2,1,2,0.5\ns2,s3,1,2,0.1\ns3,s1,1,2,0.1\n",
      "Source,,,Destination,,\nRack,Name,Port,Rack,Name,Port\nR1,s1,1,R2,s2,1\nR2,s2,2,R1,s3,1\nR1,s3,2,R1,"
      "s1,2\n",
      "Device,Port,Neighbor,Neighbor "
      "Port,Type\ns1,Et1,s2.lab.example,Ethernet01,PowerSwitch\ns2,Et1,s1.lab.example,Ethernet1,\n"
      "s2,Et2,s3,Ethernet1,\ns3,Et2,s1,Ethernet2,\ns1,Et3,free,,\ns2,Et3,not connected,,\ns3,Et3,NA,NA,\n",
      "From,To\ns1,s2\ns1,n/a\nSource,Target\ns2,s3\ns3,s1\nChecked by,Kim\nCount,3\n",
      "Source,Target,Source Device,Target Device,Links\ns1,s2,A,B,see plan\ns2,s3,B,C,\ns3,s1,C,A,\n",
      "start,end,source,target\n1,2,s1,s2\n1,2,s2,s3\n2,3,s3,s1\n",
      "s1:1,s2:1\ns2:2,s3:1\ns3:2,s1:2\ns2:1,s1:1\n", "s1,s2,red\ns2,s3,red\ns3,s1,blue\n",
      "Cabling plan\ns1,s2\ns2,s3\ns3,s1\n", ",s1,s2,s3\ns1,,1,1\ns2,1,,1\ns3,1,1,\n",
      "s1,s2,s3\n0,1,1\n0,0,1\n0,0,0\n", ",s1,s2,s3,All\ns1,0,1,1,2\ns2,1,0,1,2\ns3,1,1,0,2\nAll,2,2,2,6\n",
      "city1,city2,km\ns1,s2,1\ns2,s3,2\ns3,s1,1\n",
      "termination_a_device,termination_a_name,termination_b_device,termination_b_name\ns1,1,s2,1\ns2,2,s3,"
      "1\ns3,2,s1,2\n",
      "Source,,Destination,,Length,Notes\nDevice,Port,Device,Port,,\ns1,1,s2,1,3,\ns2,2,s3,1,3,\ns3,2,s1,2,3,"
      "\n",
      "\"V1\" \"V2\"\n\"1\" \"s1\" \"s2\"\n\"2\" \"s2\" \"s3\"\n\"3\" \"s3\" \"s1\"\n",
      "0,1\ns1,s2\ns2,s3\ns3,s1\n", "s1 s2\ns2\ts3\ns3\ts1\n",
      "Leaf,Spine\ns1,s2\ns1,s3\n\nServer,Leaf\ns2,s3\n",
      "source,target,file\ns1,s2,x\nsource,target,y\ns2,s3,y\ns3,s1,y\n",
      "From,To\nRack 1,\ns1,s2\ns2,s3\ns3,s1\nNumber of links,3\n\nAuthor,Kim\nDate,2026-01-05\n",
      "Device,Port,Peer,Peer "
      "Port\ns1,1,s2(FDO213301),1\ns2,1,s1(FDO213302),1\ns2,2,s3,1\ns3,2,s1,2\ns1,3,0,0\ns1,4,(empty),\ns1,"
      "con0,ts,"
      "1\ns1,PSU1,pdu,1\n");
  INFO(bytes);
  CHECK(wiring_text(graph_in("a.csv", bytes)) == "s1-s2 s1-s3 s2-s3");
}

TEST_CASE("names that look like a header are devices when they come back") {
  CHECK(wiring_text(graph_in("a.csv", "switch1,switch2\nswitch2,switch3\n")) ==
        "switch1-switch2 switch2-switch3");
  CHECK(wiring_text(graph_in("a.csv", "sw1,sw2\nsw3,sw4\nsw4,sw5\n")) == "sw1-sw2 sw3-sw4 sw4-sw5");
  CHECK(wiring_text(graph_in("a", "source a 5\nsource b 3\nsum b 1\nnote a 1\n")) ==
        "a-note a-source b-source b-sum");
  CHECK(wiring_text(graph_in("a", "a b\nb c uplink\nc a\n")) == "a-b a-c b-c");
  CHECK(wiring_text(graph_in("a", "Router 1\tRouter 2\nRouter 1\tRouter 2\n")) ==
        "Router 1-Router 2 Router 1-Router 2");
  CHECK(wiring_text(graph_in("a.csv", "leaf1,spine1,x\nleaf2,spine1,y\n")) == "leaf1-spine1 leaf2-spine1");
  CHECK(wiring_text(graph_in("a.csv", "node1,node2\nc,d\na,b\nd,e\ne,c\n")) == "a-b c-d c-e d-e");
  CHECK(wiring_text(graph_in("a.csv", "from,to\ncore,remote\nlocal,peer\n")) == "core-remote local-peer");
  CHECK(wiring_text(graph_in("a", "u v effort\ns1 s2 1.5\ns2 s3 2\n")) == "s1-s2 s2-s3");
  CHECK(wiring_text(graph_in("a.csv", "from,to\nNan,Wei\nspare,Wei\n")) == "Nan-Wei Wei-spare");
  CHECK(wiring_text(graph_in("a", "a|1 b|1\nb|1 c|1\n")) == "a|1-b|1 b|1-c|1");
  CHECK(wiring_text(graph_in("a.csv", "c,a,red\na,b,blue\n")) == "a-b a-c");
  CHECK(wiring_text(graph_in("a.csv", "leaf,spine\nspine,core\n")) == "core-spine leaf-spine");
  CHECK(wiring_text(graph_in("a.csv", "source,target\nsource,a\na,target\n")) == "a-source a-target");
}

TEST_CASE("a row is a cable even if it is like a header, a free port or a range") {
  const auto [bytes, wiring] = GENERATE(table<std::string, std::string>({
      {"source,target\nl1,core-a\n\ncore-a,core-b\n", "core-a-core-b core-a-l1"},
      {"gateway,firewall\ns1,s2\n\nfirewall,core\n", "core-firewall firewall-gateway s1-s2"},
      {",From,To,Type\n,core-a,core-b,peer-link\n,core-a,s1,uplink\n", "core-a-core-b core-a-s1"},
      {"From,To,Role,Status\ncore-a,s1,up,active\ncore-a,core-b,peer-link,active\n",
       "core-a-core-b core-a-s1"},
      {"A,B,Length\na,b,1\nb,c,2\n", "a-b b-c"},
      {"src,src_port,dst,dst_port\n0,0,s1,1\n1,0,s1,2\n", "0-s1 1-s1"},
      {"Host,HCA Device,Switch,Switch Port\nn1,mlx5_0,s1,1\nn2,mlx5_0,s1,2\n", "n1-s1 n2-s1"},
      {"From,From Port,To,To Port\ns0,1,s1,1\ns0(1),1,s1,2\n", "s0(1)-s1 s0-s1"},
      {"From,From Port,To,To Port\nr1-01,e0,s1,1-1\nr1-03,e0,s1,1-3\n", "r1-01-s1 r1-03-s1"},
      {"From,From Port,To,To Port\ns1,OSFP1-P2,s2,10G SFP+ 1\n", "s1-s2"},
      {"From,From Port,To,To Port,Qty\nl1,up,s1,down,2\nl2,up,s1,down,2\ns1,down,l1,up,2\n",
       "l1-s1 l1-s1 l2-s1 l2-s1"},
      {"From,To,Cable ID\nl1,s1,C1\ns1,l1,\ns1,l2,\nl2,s1,C2\n", "l1-s1 l2-s1"},
      {"n1|Leaf 1|400G\nn1|Leaf 2|400G\nn2|Leaf 1|400G\n", "Leaf 1-n1 Leaf 1-n2 Leaf 2-n1"},
  }));
  INFO(bytes);
  CHECK(wiring_text(graph_in("a.csv", bytes)) == wiring);
}

TEST_CASE("two columns are read from the left, whatever their names and separators") {
  CHECK(wiring_text(graph_in("a.csv", "node,parent\n0,2\n1,2\n")) == "0-2 1-2");
  CHECK(graph_in("a.csv", "child,parent\na,b\nc,b\n").names == std::vector<std::string>{"a", "b", "c"});
  CHECK(wiring_text(graph_in("a", "0,1\n1 2\n2\t3\n3\t4\n4\t0\n")) == "0-1 0-4 1-2 2-3 3-4");
}

TEST_CASE("a table whose ends are not clear is refused with its columns, and --columns reads it") {
  const auto [bytes, columns, words] = GENERATE(table<std::string, std::string, std::string>({
      {"alpha,beta,gamma\nx,s1,s2\ny,s2,s3\n", "beta,gamma", "a.csv:1: it is not clear which columns"},
      {"src_host,src_switch,dst_host,dst_switch\nh1,s1,h2,s2\nh3,s2,h4,s3\n", "SRC switch,dst_switch",
       "2 'src_switch', 3 'dst_host'"},
      {"ID,Termination A,Termination B\n1,s1,s2\n2,s2,s3\n", "2,3",
       "export it again with those, as Device A and Device B. The columns are 1 'ID'"},
      {"s1,1,s2,1\ns2,2,s3,1\n", "1,3,2,4", "a.csv:1: there is no header, and column 3"},
      {"7,s1,s2\n8,s2,s3\n", "2,3", "a.csv:1: there is no header"},
  }));
  INFO(bytes);
  CHECK_THAT(refusal([bytes = bytes] { graph_in("a.csv", bytes); }),
             Contains(words) && Contains("--columns"));
  CHECK(wiring_text(graph_in("a.csv,columns=" + columns, bytes)) == "s1-s2 s2-s3");
  CHECK_THAT(refusal([bytes = bytes] { graph_in("a.csv,columns=1,nothing", bytes); }),
             Contains("there is no column 'nothing'"));
}

TEST_CASE("a row that may have lost a cable is refused with its line") {
  const std::string header = "Device A,Port A,Device B,Port B\ns1,1,s2,1\n";
  const auto [bytes, words] = GENERATE_COPY(table<std::string, std::string>({
      {header + "s2,2", "a.csv:3: 's2,2' does not name two nodes"},
      {header + ",2,s3,1\n", "a.csv:3: ',2,s3,1' has a port but no device"},
      {header + "s1,1,s3,1\n", "a.csv:3: 's1 port 1' already has another cable, on line 2"},
      {header + "s2,2,#REF!,1\n", "a.csv:3: 's2,2,#REF!,1' has a spreadsheet's error"},
      {header + "s2,2,s3, east,1\n", "a.csv:3: cell 5"},
      {"source,target\nRow 1 Leaf 3,s2\nRow 1 Leaf 3", "a.csv:3: 'Row 1 Leaf 3' does not name two nodes"},
      {"s1,s2\nsource,target\ns2,s3\ns3,s1\n", "a.csv:1: this seems to be a link, above the header"},
      {"from,to,speed\ns1,s2,100G\ns2,s3,quick\n", "a.csv:3: the speed 'quick' is not understood"},
      {"from,to,qty\ns1,s2,1.5\n", "a.csv:2: the quantity '1.5'"},
      {"side_a_device,side_a_type,side_b_device,side_b_type\ns1,dcim.interface,pp,dcim.frontport\n",
       "patch panel"},
      {header + "Server,NIC,Switch,Switch rack\nn1,1,s1,R1\n",
       "a.csv:3: 'Server,NIC,Switch,Switch rack' seems to be the header of a second"},
      {header + "s2,49-52,s3,1-4\n", "a.csv:3: both ends have a range of ports"},
      {header + "s2,\"e2,e3\",s3,1\n", "several ports at one end"},
      {header + "s[2-4],2,s5,1\n", "a range of devices"},
      {header + "s2,Eth1/49-Eth1/52,s3,1\n", "several ports at one end"},
      {header + "s2,e1+e2,s3,7 & 8\n", "both ends have a range of ports"},
      {header + "gpu01-16,ib0,s3,1-16\n", "a range of devices"},
      {"From,To,,From,To\nl1,s1,,l3,s2\nl2,s1,,l4,s2\n", "several pairs could"},
      {"Leaf,Uplink 1,Uplink 2\nl1,s1,s2\nl2,s1,s2\n", "it is not clear"},
      {"l1 link s1\nl2 link s1\nl3 link s2\n", "column 3 of 'l1 link s1' could name a device"},
      {"from;to;Mbps\ns1;s2;10.000\ns2;s3;100\n", "a.csv:2: the speed is '10.000', which is ambiguous"},
      {"from,to,speed\ns1,s2,10G\ns2,s3,1000\n", "a.csv:3: the speed '1000' has no unit"},
      {"from_switch,to_switch,to_endpoint,from_switch_name,to_switch_name\n0,1,,a,b\n2,1,,c,a\n",
       "a.csv:3: switch '1' is 'a' here, and 'b' above"},
      {header + "s2,2,pp1,Front 1\n", "patch panel"},
      {"device,port,peer,peer port\ns1,et-0/0/1,s2,513\ns2,et-0/0/1,s1,514\n",
       "a.csv:3: these two devices list each other"},
      {"source,target\nPod 1 Leaf 2,s2\nPod 1 Leaf 3,\n", "a.csv:3: 'Pod 1 Leaf 3,' does not name two nodes"},
      {"Server,Switch 1,Switch 2\nn1,s1,s2\nn2,s1,s2\n", "several pairs could"},
      {"From,To,From Device,To Device\nR1,R2,s1,s2\nR1,R2,s3,s2\n", "several pairs could"},
      {",spine1,spine2\nleaf1,1,2\nleaf2,2,2\nleaf3,1,1\n", "seems to count the cables"},
      {"display,id,label,color,length,termination_a_id\n#1,x1,,,3,y1\n#2,x2,,,3,y2\n", "it is not clear"},
      {"n1,mlx5_0,s1,1\nn2,mlx5_0,s1,2\n", "there is no header"},
      {"0,2,3\n1,0,1\n3,1,0\n", "--from adjacency or --from edges"},
      {"Device A,Port A,Device B,Port B\n", "lists no links"},
      {"ID,Port A,Device B,Port B,Fitter\n1,1,s2,1,x\n2,2,s3,1,y\n", "it is not clear"},
      {",a,b,c,d,Remark\na,0,1,1,0,x\nb,1,0,1,0,x\nc,1,1,0,1,x\nd,0,0,1,0,x\n", "seems to be a matrix"},
      {",V1\n1,1\n2,2\n", "each row joins a node to itself"},
      {"0,1,1,0\n1,0,0,1\n1,0,0,1\n", "a matrix that is not square"},
      {"1,,5\n3,1,7\n0,2,4\n2,3,1\n", "a.csv:1: this row is neither a header nor a pair"},
      {"nan,0,5\n3,1,7\n0,2,4\n2,3,1\n", "a.csv:1: this row is neither a header nor a pair"},
      {"node,group,router\n0,0,0\n1,0,1\n2,1,0\n", "seems to list nodes"},
  }));
  CHECK_THAT(refusal([bytes = bytes] { graph_in("a.csv", bytes); }), Contains(words));
}

TEST_CASE("ports tell a cable listed at both ends from two cables, whatever the order") {
  Dice dice(13);
  for (int round = 0; round < 200; ++round) {
    std::vector<std::string> rows;
    std::multiset<std::string> links;
    std::array<Count, 4> used = {};
    for (Count cables = dice(1, 12); cables > 0; --cables) {
      const Count a = dice(0, 2);
      const Count b = dice(a + 1, 3);
      const std::array ends = {fmt::format("s{},{}", a, ++used[a]), fmt::format("s{},{}", b, ++used[b])};
      links.insert(fmt::format("s{}-s{}", a, b));
      for (Count copies = dice(1, 3); copies > 0; --copies) {
        const Count first = dice(0, 1);
        rows.insert(rows.begin() + dice(0, std::ssize(rows)), ends[first] + "," + ends[1 - first]);
      }
    }
    CHECK(wiring_text(graph_in("a.csv", "device,port,peer,peer port\n" + join(rows, "\n"))) ==
          fmt::format("{}", fmt::join(links, " ")));
  }
}

TEST_CASE("slots, cable IDs and quantities tell cables apart too") {
  CHECK(wiring_text(
            graph_in("a.csv", "From,From Slot,From Port,To,To Slot,To Port\na,1,1,b,1,1\na,2,1,b,2,1\n")) ==
        "a-b a-b");
  CHECK(wiring_text(graph_in("a.csv", "Cable ID,From,To\n1,a,b\n2,b,a\n")) == "a-b a-b");
  CHECK(wiring_text(graph_in("a.csv", "Cable ID,From,To\n1,a,b\n1,b,a\n")) == "a-b");
  CHECK(wiring_text(graph_in("a.csv", "From,To,Cable ID\na,b,1\nb,a,2\nb,c,3\nc,b,3\n")) == "a-b a-b b-c");
  CHECK(wiring_text(graph_in(
            "a.csv", "Source,Rack,Slot,Port,Destination,Rack,Port\na,R,ocp,1,b,R,1\na,R,pcie,1,b,R,2\n")) ==
        "a-b a-b");
  CHECK(wiring_text(graph_in("a.csv", "From,To,Qty\na,b,3\nb,c,\n")) == "a-b a-b a-b b-c");
  CHECK(wiring_text(graph_in("a.csv", "From,To,Cable ID\na,b,TBD\na,b,TBD\n")) == "a-b a-b");
  CHECK(wiring_text(graph_in("a.csv", "From,To,Cable ID\na,b,1\nb,a,2\nb,c,\nc,b,\n")) == "a-b a-b b-c");
}

TEST_CASE("a row may list as many ports as its quantity says") {
  const std::string listed = GENERATE(as<std::string>(), "e1/09-11", "e1/09-e1/11", "e1/[09-11]",
                                      "e1/09 to 11", "e1/09\u201311", "e1/09, e1/10-11", "e1/09+e1/10+e1/11");
  const StoredGraph fabric = graph_in(
      "a.csv", fmt::format("From;From Port;To;To Port;Qty\na;{};b;Po1;3\nb;Po1#2;a;e1/10;1\n", listed));
  const std::vector<std::array<std::string, 2>> ports = {
      {"e1/09", "Po1#1"}, {"e1/10", "Po1#2"}, {"e1/11", "Po1#3"}};
  CHECK(fabric.cabling.link_ports == ports);
}

TEST_CASE("a column that may hold speeds or quantities is not ignored in silence") {
  CHECK_THAT(notes_of(graph_in("a.csv", "From,To,Capacity\ns1,s2,4\n")), Contains("--columns speed=3"));
  CHECK_THAT(notes_of(graph_in("a.csv", "From,To,Count\ns1,s2,4\n")), Contains("--columns quantity=3"));
  CHECK(wiring_text(graph_in("a.csv,columns=quantity=3", "From,To,Count\ns1,s2,2\n")) == "s1-s2 s1-s2");
  CHECK_THAT(notes_of(graph_in("a.csv", "From,To,Speed,Lanes\ns1,s2,25G,4\n")),
             Contains("whatever its width"));
  CHECK_THAT(notes_of(graph_in("f", "graph { a -- b [speed=100]; b -- c [bandwidth=\"1G\"] }")),
             Contains("capacity of 2 edges"));
  CHECK_THAT(
      notes_of(graph_in(
          "f",
          "<graphml><key id='s' for='edge' attr.name='LinkSpeed'/><graph><node id='a'/></graph></graphml>")),
      Contains("ignored the edges' 'LinkSpeed'"));
  std::string measured = "source,target,speed\n";
  for (int i = 0; i < 300; ++i) measured += fmt::format("{},{},{}.5\n", i, i + 1, i);
  CHECK_THAT(notes_of(graph_in("a.csv", measured)), Contains("ignored column 3"));
}

TEST_CASE("the user says which devices are servers, and what to leave out") {
  const std::string sheet =
      "From,From Port,To,To "
      "Port\nleaf1,49,leaf2,49\ngpu01,ib0,leaf1,2\nleaf2,1,gpu01,ib1\nGPU02,ib0,leaf1,1\n"
      "gpu01,bmc,oob,1\ncn7,ib0,leaf2,2\ncn7,ib1,gpu01,ib2\n";
  const StoredGraph fabric = graph_in("a.csv,servers=gpu*,cn[1-8],exclude=bmc", sheet);
  CHECK(wiring_text(fabric) == "leaf1-leaf2; leaf1=2 leaf2=2");
  CHECK(fabric.cabling.endpoints.at(0).server == "GPU02");
  CHECK_THAT(notes_of(fabric), Contains("excluded 1 device and 1 listed cable") &&
                                   Contains("1 cable from a server to a server"));
  CHECK(wiring_text(graph_in("a.csv,servers=gpu*,cn7,exclude=oob,gpu01:ib1", sheet)) ==
        "leaf1-leaf2; leaf1=2 leaf2=1");
  CHECK_THAT(refusal([&] { graph_in("a.csv,servers=gpu*,node*", sheet); }),
             Contains("'node*' in --servers matches nothing"));
  CHECK_THAT(refusal([&] { graph_in("a.csv,servers=*[1-1001],cn[9-1]", sheet); }),
             Contains("--servers has more than 1,000 names"));
  CHECK_THAT(refusal([&] { graph_in("a.csv,servers=*", sheet); }), Contains("there is no switch"));
  CHECK(wiring_text(graph_in("a.edges,servers=[2-4]", "0 1\n2 0\n3 0\n4 1\n")) == "0-1; 0=2 1=1");
}

TEST_CASE("speeds become capacities, in any notation") {
  const std::string speeds =
      GENERATE(as<std::string>(), "speed|100G|400 Gb/s|25GbE", "Speed (Mbps)|100000|400000|25000",
               "rate|100000|400GBASE-DR4|25000", "bandwidth|HDR100|NDR|1xEDR", "Gb/s|100|2x200G|25,0",
               "LinkSpeedActive|1e+11|4E11|25 000 000 000", "BandWidth (MB/s)|12500|400G|25000BASE-CR");
  const auto cells = split(speeds, "|");
  const StoredGraph fabric = graph_in(
      "a.csv,servers=n*", fmt::format("from;to;{0}\nn1;a;{1}\nn2;c;{1}\na;b;{2}\nb;c;{2}\nc;b;\nc;a;{3}\n",
                                      cells[0], cells[1], cells[2], cells[3]));
  REQUIRE(fabric.speeds.size() == 2);
  CHECK(fabric.speeds[0].capacity == 4);
  CHECK(fabric.speeds[1].capacity == Rational(1, 4));
  CHECK_THAT(notes_of(fabric), Contains("1 link slower than most, or one lane wide: c to a at"));
}

TEST_CASE("names that may stand for two devices, or two for one, get a note") {
  CHECK_THAT(notes_of(graph_in("a.csv", "From Rack,From,To Rack,To\nR1,tor,R9,s1\nR2,tor,R9,s1\n")),
             Contains("'tor' in rack 'R1' and in rack 'R2'"));
  CHECK_THAT(notes_of(graph_in("a.csv", "From,To\nLeaf1,s1\nleaf1,s2\n")),
             Contains("'Leaf1' and 'leaf1' for two devices"));
  for (const std::string other : {"cafe\u0301", "CAF\u00c9", "\uff43af\u00e9", "caf\u00e9."})
    CHECK_THAT(notes_of(graph_in("a.csv", "From,To\ncaf\u00e9,s1\n" + other + ",s2\n")),
               Contains("for two devices"));
  CHECK_THAT(notes_of(graph_in("a.csv", "From,To\ncaf\u00e9,s1\ncafe,s2\n")), !Contains("for two devices"));
  CHECK_THAT(notes_of(graph_in("a.csv", "From,To\nl1,s1\nl2,s1\nFitter,Kim\n")),
             Contains("'Fitter' does not reach 's1'"));
}

TEST_CASE("a width beside a speed gives the lanes") {
  const auto [header, wide, narrow] = GENERATE(table<std::string, std::string, std::string>({
      {"Width,Speed", "4x,HDR", "1x,HDR"},
      {"Width,Speed", "4x,40 Gb/s", "4x,10 Gb/s"},
      {"Lanes,Speed,Current Mbps", "4,NDR,7", "2,HDR100,9"},
      {"Lanes,Active Speed", "4,HDR", "1,HDR"},
      {"Width,Speed", "4X,53.125 Gbps", "1X,53.125 Gbps"},
      {"Width supported,Link width active,Link speed active", "4X,4X,EDR", "4X,1X,EDR"},
  }));
  const std::string sheet = fmt::format("From,To,{0}\na,b,{1}\nb,c,{1}\nc,a,{2}\n", header, wide, narrow);
  CHECK(graph_in("a.csv", sheet).speeds.at(1).capacity == Rational(1, 4));
}

TEST_CASE("InfiniBand's rates are its signalling rates after the line code") {
  CHECK(parse_link_rate("4xQDR") == Rational(4 * 10 * 8, 10));
  CHECK(parse_link_rate("4xFDR10") == *Rational::parse("10.3125") * 4 * Rational(64, 66));
  CHECK(parse_link_rate("4xFDR") == *Rational::parse("14.0625") * 4 * Rational(64, 66));
  CHECK(parse_link_rate("1xEDR") == *Rational::parse("25.78125") * Rational(64, 66));
  CHECK(parse_link_rate("12.5GBps") == Rational(100));
  for (const char* text : {"100", "4x???", "1,600G", "G", "0.001ms"}) CHECK(!parse_link_rate(text));
}

}  // namespace topofront::test
